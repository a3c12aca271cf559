// A finished board as a link, a picture or a printed sheet.

import { unmarked } from "../state/cells";
import { NO_DOSES } from "../state/content";
import { linkTo } from "../state/link";
import type { Store } from "../state/store";
import { field } from "../ui/controls";
import { aside, button, card, element, row } from "../ui/dom";
import { showError } from "../ui/notice";
import { quick } from "../work/activity";

/** The `heading` is seen only in print. */
export function shareCard(store: Store): { node: HTMLElement; heading: HTMLElement; update: () => void } {
  const heading = element("h2", { className: "print-title" });
  const title = element("input", { type: "text", maxLength: 80 });
  const link = element("input", { type: "text", readOnly: true });
  const remark = Object.assign(aside(""), { role: "status" });
  const playLink = () => linkTo("play", { puzzle: unmarked(store.board), placement: NO_DOSES });
  const written = async (format: string) =>
    (await quick.ask("write", { puzzles: [unmarked(store.board)], format })).text.trim();

  title.oninput = () => {
    store.note({ title: title.value });
    heading.textContent = title.value;
  };

  async function copy(text: string): Promise<void> {
    link.value = text;
    try {
      await navigator.clipboard.writeText(text);
      remark.textContent = "Copied.";
    } catch {
      link.select();
      remark.textContent = "The browser did not let the page copy. The link is selected.";
    }
  }

  function save(svg: string): void {
    const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    element("a", { href, download: "light-up.svg" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  function update(): void {
    title.value = heading.textContent = store.sheet.notes.title;
    link.value = playLink();
    remark.textContent = "";
  }

  const buttons = row(
    button("Copy link", () => copy(playLink())),
    button("Copy for puzz.link", () => written("puzz.link").then(copy, showError)),
    button("Picture", () => written("svg").then(save, showError)),
    button("Print", () => print()),
  );
  return { node: card("Share", field("Title", title), buttons, field("Link", link), remark), heading, update };
}
