// Puts the parts on the page, and shows the one that the store says.

import "./styles/page.css";
import "./styles/controls.css";
import "./styles/grid.css";
import "./styles/workbench.css";
import "./styles/print.css";

import { comparePart } from "./parts/compare";
import { gardenPart } from "./parts/garden";
import { openPart } from "./parts/open";
import type { Part } from "./parts/part";
import { playPart } from "./parts/play";
import { setPart } from "./parts/set";
import { Address } from "./state/address";
import { FIRST_BOARD, FIRST_GARDEN } from "./state/samples";
import { Shelf } from "./state/shelf";
import { type PartName, PARTS, Store } from "./state/store";
import { button, element } from "./ui/dom";
import { clearNotice, messageOf, notice, showError, showNotice } from "./ui/notice";
import { ignoreStrayTaps } from "./ui/taps";
import { activityBar, cancelWork, quick } from "./work/activity";
import { compiled } from "./work/library";

const MAKERS = { open: openPart, play: playPart, set: setPart, garden: gardenPart, compare: comparePart };

async function firstStore(): Promise<Store> {
  const read = async (text: string) =>
    (await quick.ask("read", { bytes: new TextEncoder().encode(text) })).puzzles[0]?.record;
  const [board, garden] = [await read(FIRST_BOARD), await read(FIRST_GARDEN)];
  if (board?.puzzle !== "light-up" || garden?.puzzle !== "garden") throw new Error("the samples could not be read");
  return new Store(new Shelf(), [board, garden]);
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

function tellOfSaving(store: Store): void {
  // It comes in the middle of a change, whose end clears all notices.
  store.shelf.onRefusal = () =>
    queueMicrotask(() =>
      showNotice("Your work is not being saved", [
        "this browser's storage is full or turned off. The page's address still holds the open puzzle and its marks",
      ]),
    );
  store.onOtherMarks = (take) =>
    showNotice(
      "Your own progress is on show",
      ["what you opened has other marks on this puzzle"],
      button("Use those marks", take),
    );
}

function show(main: HTMLElement, { node, title, update }: Part, tab: HTMLElement, isAnother: boolean): void {
  const focused = document.activeElement;
  if (!node.isConnected || isAnother) scrollTo(0, 0);
  if (!node.isConnected) main.replaceChildren(node);
  document.title = `${title} · bulbs`;
  update();
  // The control that had the focus may have gone, or have been disabled.
  const isLost = focused !== null && (!focused.isConnected || focused.matches(":disabled"));
  if (isLost) (node.querySelector<HTMLElement>("[role=gridcell][tabindex='0']") ?? tab).focus({ preventScroll: true });
}

async function start(nav: HTMLElement, main: HTMLElement): Promise<void> {
  const store = await firstStore();
  const address = new Address(store);
  const parts = new Map<PartName, [Part, HTMLElement]>();
  for (const name of PARTS) {
    const part = MAKERS[name](store);
    const tab = button(part.title, () => store.visit(name));
    parts.set(name, [part, tab]);
    nav.append(tab);
  }

  let subject = "";
  store.onChange = (isAnother) => {
    // Work in hand is about what has just changed, unless that was only a garden's doses.
    const before = subject;
    subject = `${store.part}/${store.part === "garden" ? store.sheet.bare : store.sheet.text}`;
    if (subject !== before) cancelWork();
    clearNotice();
    address.write(isAnother);
    for (const [name, [part, tab]] of parts) {
      tab.ariaCurrent = name === store.part ? "page" : null;
      if (name === store.part) show(main, part, tab, isAnother);
    }
  };

  function followAddress(): void {
    try {
      address.follow();
    } catch (error) {
      store.visit("open");
      showNotice("This address holds no puzzle", [messageOf(error)]);
    }
  }
  addEventListener("popstate", followAddress);
  listenForUndo(store);
  tellOfSaving(store);
  ignoreStrayTaps();
  followAddress();
}

function showFailureToLoad(main: HTMLElement): void {
  const advice = "Check your connection and reload. If that fails, this browser may have WebAssembly turned off.";
  main.replaceChildren(element("p", { role: "alert" }, `The solver could not be loaded. ${advice}`));
}

const [nav, main] = [element("nav", { ariaLabel: "Parts" }), element("main", {}, "Loading…")];
document.body.append(element("header", {}, element("h1", {}, "bulbs"), nav), main, notice, activityBar);
compiled.then(
  () => start(nav, main).catch(showError),
  () => showFailureToLoad(main),
);
