// A finished board as a link, a picture or a printed sheet.

import { fragmentOf } from "../state/address";
import { unmarked } from "../state/cells";
import { Store } from "../state/store";
import { field } from "../ui/controls";
import { button, card, element, row } from "../ui/dom";
import { showError } from "../ui/notice";
import { quick } from "../work/activity";

export function shareCard(store: Store): { node: HTMLElement; reset: () => void } {
  const link = element("input", { type: "text", readOnly: true });
  const linkField = field("Copy it from here", link);
  const written = async (format: string) =>
    (await quick.ask("write", { puzzle: unmarked(store.state.board), format })).text.trim();

  function offer(text: string): void {
    link.value = text;
    linkField.hidden = false;
    link.select();
  }

  function playLink(): string {
    const fresh = new Store({ ...store.state, board: unmarked(store.state.board) });
    fresh.visit("play");
    return new URL(fragmentOf(fresh), location.href).href;
  }

  function save(svg: string): void {
    const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    element("a", { href, download: "light-up.svg" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  const buttons = row(
    button("Link to play", () => offer(playLink())),
    button("puzz.link", () => written("puzz.link").then(offer, showError)),
    button("Picture", () => written("svg").then(save, showError)),
    button("Print", () => print()),
  );
  return { node: card("Share", buttons, linkField), reset: () => (linkField.hidden = true) };
}
