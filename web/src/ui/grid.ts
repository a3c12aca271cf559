// A grid of cells for the mouse, a finger, the keyboard and a screen reader. What a cell shows is its owner's business.

import type { Cell } from "../work/protocol";
import { element } from "./dom";
import { Viewport } from "./viewport";

/** The style classes of a cell, its text, and all of that in words. */
export interface Look {
  classes: string[];
  text: string;
  words: string[];
}

export interface Actions {
  press: (cell: Cell) => void;
  pressOther?: (cell: Cell) => void;
  /** What dragging does to the cells on its way, while the grid `isPainted`. It says whether it changed any. */
  paint?: (cells: Cell[], continues: boolean) => boolean;
  /** What a key does, by its character in lower case. */
  keys: Record<string, (cell: Cell) => void>;
}

const STEPS: Record<string, Cell> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

export class Grid {
  readonly node: HTMLElement;
  #table: HTMLElement;
  #cells: HTMLElement[][] = [];
  #cursor: Cell = [1, 1];
  #actions: Actions;
  #viewport: Viewport;
  #places = new WeakMap<Element, Cell>();
  #looks = new WeakMap<Element, Look>();

  constructor(name: string, actions: Actions, { startsWhole = false } = {}) {
    this.#actions = actions;
    this.#table = element("div", {
      role: "grid",
      ariaLabel: name,
      className: "grid",
      onkeydown: (event) => this.#type(event),
    });
    this.#viewport = new Viewport(this.#table, startsWhole);
    this.node = this.#viewport.node;
    if (actions.paint) this.#listenForStrokes(actions.paint);
  }

  /** One finger then paints, and it takes two to pan. */
  set isPainted(isPainted: boolean) {
    this.#table.classList.toggle("painted", isPainted);
  }

  get isPainted(): boolean {
    return this.#table.classList.contains("painted");
  }

  draw([rows, columns]: [number, number], look: (cell: Cell) => Look): void {
    if (this.#cells.length !== rows || this.#cells[0]?.length !== columns) this.#build(rows, columns);
    this.#cells.forEach((nodes, row) =>
      nodes.forEach((node, column) => {
        const next = look([row + 1, column + 1]);
        // Most cells stay as they are, and a write would have the browser lay them out again.
        if (isSame(next, this.#looks.get(node))) return;
        this.#looks.set(node, next);
        node.className = ["cell", ...next.classes].join(" ");
        node.ariaLabel = [`row ${row + 1}, column ${column + 1}`, ...next.words].join(", ");
        node.textContent = next.text;
      }),
    );
  }

  reveal([row, column]: Cell): void {
    const node = this.#cells[row - 1]?.[column - 1];
    if (node) this.#viewport.reveal(node);
  }

  /** A stroke starts when the pointer leaves its first cell. Until then it may be a press, or half of a pinch. */
  #listenForStrokes(paint: NonNullable<Actions["paint"]>): void {
    let stroke: { at: Cell; hasBegun: boolean } | undefined;
    const cellUnder = ({ clientX, clientY }: PointerEvent) =>
      this.#places.get(document.elementFromPoint(clientX, clientY) ?? document.body);
    this.#table.onpointerdown = (event) => {
      const at = cellUnder(event);
      const mayPaint = this.isPainted && event.isPrimary && event.button === 0;
      stroke = mayPaint && at ? { at, hasBegun: false } : undefined;
    };
    this.#table.onpointermove = (event) => {
      const to = cellUnder(event);
      if (event.buttons === 0) stroke = undefined;
      if (!stroke || !to || to === stroke.at) return;
      stroke.hasBegun = paint(line(stroke.at, to), stroke.hasBegun) || stroke.hasBegun;
      stroke.at = to;
    };
  }

  #build(rows: number, columns: number): void {
    const hadFocus = this.#table.contains(document.activeElement);
    const numbers = (count: number) => Array.from({ length: count }, (_, index) => index + 1);
    const ruler = (number: number | "") => element("span", { className: "ruler", ariaHidden: "true" }, `${number}`);
    this.#cells = numbers(rows).map((row) => numbers(columns).map((column) => this.#cell([row, column])));
    const lines = this.#cells.map((nodes, row) => element("div", { role: "row" }, ruler(row + 1), ...nodes));
    this.#table.replaceChildren(
      element("div", { ariaHidden: "true" }, ruler(""), ...numbers(columns).map(ruler)),
      ...lines,
    );
    this.#viewport.reset(rows, columns);
    const first = this.#moveCursor([1, 1]);
    if (hadFocus) first?.focus({ preventScroll: true });
  }

  #cell(cell: Cell): HTMLElement {
    const { press, pressOther } = this.#actions;
    const node = element("div", {
      role: "gridcell",
      tabIndex: -1,
      onfocus: () => this.#moveCursor(cell),
      onclick: () => press(cell),
    });
    this.#places.set(node, cell);
    if (pressOther) {
      node.oncontextmenu = (event) => {
        event.preventDefault();
        pressOther(cell);
      };
    }
    return node;
  }

  /** Only the cursor's cell is a stop for the Tab key. */
  #moveCursor(cell: Cell): HTMLElement | undefined {
    const [before, after] = [this.#cursor, cell].map(([row, column]) => this.#cells[row - 1]?.[column - 1]);
    if (before) before.tabIndex = -1;
    if (after) after.tabIndex = 0;
    this.#cursor = cell;
    return after;
  }

  #type(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    const action =
      event.key === " " || event.key === "Enter" ? this.#actions.press : this.#actions.keys[event.key.toLowerCase()];
    if (event.ctrlKey || event.metaKey || event.altKey || !(step ?? action)) return;
    event.preventDefault();
    const within = (place: number, count = 1) => Math.max(1, Math.min(count, place));
    const [row, column] = this.#cursor;
    if (step)
      this.#moveCursor([
        within(row + step[0], this.#cells.length),
        within(column + step[1], this.#cells[0]?.length),
      ])?.focus();
    else action?.(this.#cursor);
  }
}

function isSame(look: Look, other: Look | undefined): boolean {
  const equal = (a: string[], b: string[]) => a.length === b.length && a.every((item, index) => item === b[index]);
  return look.text === other?.text && equal(look.classes, other.classes) && equal(look.words, other.words);
}

/** A quick pointer skips cells, so a stroke takes all that lie between two. */
function line([row, column]: Cell, to: Cell): Cell[] {
  const [down, right] = [to[0] - row, to[1] - column];
  const steps = Math.max(Math.abs(down), Math.abs(right));
  const at = (_: unknown, step: number): Cell => [
    row + Math.round((down * step) / steps),
    column + Math.round((right * step) / steps),
  ];
  return Array.from({ length: steps + 1 }, at);
}
