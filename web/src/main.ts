// Puts the parts on the page, and keeps the address in step with them.

import "./styles/page.css";
import "./styles/controls.css";
import "./styles/grid.css";

import { comparePart } from "./parts/compare";
import { gardenPart } from "./parts/garden";
import { openPart } from "./parts/open";
import { playPart } from "./parts/play";
import { setPart } from "./parts/set";
import { openFragment, writeAddress } from "./state/address";
import { FIRST_BOARD, FIRST_GARDEN } from "./state/samples";
import { NO_DOSES, PARTS, Store } from "./state/store";
import { button, element } from "./ui/dom";
import { clearNotice, messageOf, notice, showError, showNotice } from "./ui/notice";
import { activityBar, cancelWork, quick } from "./work/activity";

async function firstStore(): Promise<Store> {
  const read = async (text: string) =>
    (await quick.ask("read", { bytes: new TextEncoder().encode(text) })).puzzles[0]?.record;
  const [board, garden] = [await read(FIRST_BOARD), await read(FIRST_GARDEN)];
  if (board?.puzzle !== "light-up" || garden?.puzzle !== "garden") throw new Error("the samples could not be read");
  return new Store({ board, garden, placement: NO_DOSES, kind: "light-up" });
}

function listenForUndo(store: Store): void {
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isTyping = event.target instanceof Element && event.target.matches("textarea, [type=text], [type=number]");
    if (isTyping || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    if (key === "z" && !event.shiftKey) store.undo();
    else store.redo();
  });
}

async function start(nav: HTMLElement, main: HTMLElement): Promise<void> {
  const store = await firstStore();
  const makers = { open: openPart, play: playPart, set: setPart, garden: gardenPart, compare: comparePart };
  const parts = PARTS.map((name) => {
    const part = makers[name](store);
    return { ...part, name, tab: button(part.title, () => store.visit(name)) };
  });
  nav.append(...parts.map(({ tab }) => tab));

  let subject: unknown[] = [];
  store.onChange = () => {
    // Work in hand is about what has just changed, unless that was only a garden's doses.
    const before = subject;
    subject = [store.part, store.state.board, store.state.garden];
    if (subject.some((item, index) => item !== before[index])) cancelWork();
    const focused = document.activeElement;
    clearNotice();
    writeAddress(store);
    for (const { name, tab, node, title, update } of parts) {
      tab.ariaCurrent = name === store.part ? "page" : null;
      if (name !== store.part) continue;
      if (!node.isConnected) main.replaceChildren(node);
      document.title = `${title} · bulbs`;
      update();
      // The control that had the focus may have gone, or have been disabled.
      const isLost = focused !== null && (!focused.isConnected || focused.matches(":disabled"));
      if (isLost)
        (node.querySelector<HTMLElement>("[role=gridcell][tabindex='0']") ?? tab).focus({ preventScroll: true });
    }
  };

  const followAddress = () =>
    openFragment(store, location.hash).catch((error: unknown) => {
      store.visit("open");
      showNotice("This address holds no puzzle", [messageOf(error)]);
    });
  addEventListener("hashchange", () => void followAddress());
  listenForUndo(store);
  await followAddress();
}

const [nav, main] = [element("nav", { ariaLabel: "Parts" }), element("main", {}, "Loading…")];
document.body.append(element("header", {}, element("h1", {}, "bulbs"), nav), notice, main, activityBar);
start(nav, main).catch(showError);
