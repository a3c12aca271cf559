// The puzzles that the browser has kept.

import { cellsWhere, sizeOf } from "../state/cells";
import type { Sheet } from "../state/sheet";
import type { Store } from "../state/store";
import { aside, button, card, counted, element } from "../ui/dom";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function nameOf({ content: { puzzle, placement }, notes, isDraft }: Sheet): string {
  const isBoard = puzzle.puzzle === "light-up";
  const what = `${sizeOf(puzzle).join("x")} ${isBoard ? "board" : "garden"}${isDraft ? " of your own" : ""}`;
  const marks = isBoard
    ? counted(cellsWhere(puzzle.grid, "*").length, "bulb")
    : counted(placement.green.length + placement.red.length, "dose");
  return [notes.title, what, marks].filter(Boolean).join(", ");
}

export function recentCard(store: Store): { node: HTMLElement; update: () => void } {
  const list = element("ul", { className: "recent" });
  const promise = aside("Your progress on each is kept in this browser.");
  const node = card("Recent", list, promise);

  /** A forgotten puzzle keeps its line for now, so that a slip can be taken back. */
  function item(sheet: Sheet): HTMLElement {
    // Another tab may have played on since the list was made.
    const latest = () => store.shelf.find(sheet.id) ?? sheet;
    const isBeingSet = sheet.isDraft && sheet.content.puzzle.puzzle === "light-up";
    const open = button(nameOf(sheet), () => store.openSheet(latest(), isBeingSet ? "set" : undefined));
    open.append(element("small", {}, WHEN.format(sheet.used)));
    function toggle(): void {
      sheet = latest();
      open.disabled = store.shelf.has(sheet);
      if (open.disabled) store.shelf.forget(sheet);
      else store.shelf.save(sheet);
      forget.textContent = open.disabled ? "Keep" : "Forget";
    }
    const forget = button("Forget", toggle, "steady");
    return element("li", {}, open, forget);
  }

  function update(): void {
    list.replaceChildren(...store.shelf.sheets.map(item));
    promise.hidden = store.shelf.hasRefused;
    node.hidden = !list.hasChildNodes();
  }
  return { node, update };
}
