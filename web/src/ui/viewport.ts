// The window through which a grid is seen. It zooms by buttons, a pinch or Ctrl and the wheel, and pans by scrolling.

import { button, element } from "./dom";

/** The room for the numbers of rows and columns, with the grid's outer line. */
const RULER = 22;
const [SMALLEST, LARGEST] = [3, 64];
/** A board starts with cells of at least this side, for a finger and for a mouse. */
const [FOR_A_FINGER, FOR_A_MOUSE] = [34, 18];
/** Below this side, only every fifth row and column has room for its number. */
const CROWDED = 15;
const STEP = 1.4;

interface Point {
  x: number;
  y: number;
}

export class Viewport {
  readonly node: HTMLElement;
  #grid: HTMLElement;
  #frame: HTMLElement;
  #size: [number, number] = [1, 1];
  /** The side of a cell, or the least one. `undefined` is whatever fits. */
  #zoom: number | undefined;
  #side = 0;
  #startsWhole: boolean;

  /** A grid that `startsWhole` is for looking at more than for pressing, however small its cells get. */
  constructor(grid: HTMLElement, startsWhole: boolean) {
    this.#grid = grid;
    this.#startsWhole = startsWhole;
    this.#frame = element("div", { className: "grid-frame" }, grid);
    const zoomButton = (label: string, name: string, zoom: () => number | undefined) =>
      Object.assign(
        button(label, () => this.#zoomTo(zoom())),
        { ariaLabel: name },
      );
    const buttons = element(
      "div",
      { className: "zoom" },
      zoomButton("−", "Zoom out", () => this.#side / STEP),
      zoomButton("Fit", "Fit", () => undefined),
      zoomButton("+", "Zoom in", () => Math.ceil(this.#side * STEP)),
    );
    this.node = element("div", { className: "viewport" }, this.#frame, buttons);
    new ResizeObserver(() => this.#layOut()).observe(this.#frame);
    this.#listenForPinch();
    this.#listenForWheel();
  }

  /** Starts afresh, for a grid of this size. */
  reset(rows: number, columns: number): void {
    this.#size = [rows, columns];
    this.#grid.style.setProperty("--rows", `${rows}`);
    this.#grid.style.setProperty("--columns", `${columns}`);
    const least = matchMedia("(pointer: coarse)").matches ? FOR_A_FINGER : FOR_A_MOUSE;
    this.#zoom = this.#startsWhole ? undefined : least;
    this.#layOut();
    this.#frame.scrollTo(0, 0);
  }

  /** Pans to a cell that is out of sight or at the edge, so that what is round it shows too. */
  reveal(cell: HTMLElement): void {
    const [frame, { left, top, width }] = [this.#frame.getBoundingClientRect(), cell.getBoundingClientRect()];
    const shift = (place: number, room: number) =>
      place < RULER + width || place > room - 2 * width ? place - room / 2 : 0;
    this.#frame.scrollBy(shift(left - frame.left, frame.width), shift(top - frame.top, frame.height));
  }

  /** Nothing is gained by cells that are smaller than fit. */
  #layOut(): void {
    const [rows, columns] = this.#size;
    const { offsetWidth, offsetHeight } = this.#frame;
    const fitting = Math.min((offsetWidth - RULER) / columns, (offsetHeight - RULER) / rows);
    this.#side = Math.floor(Math.min(LARGEST, Math.max(SMALLEST, fitting, this.#zoom ?? 0)));
    this.#grid.style.setProperty("--side", `${this.#side}px`);
    this.#grid.classList.toggle("crowded", this.#side < CROWDED);
  }

  /** What is at the point `from` stays under the fingers, which are now at `to`. */
  #zoomTo(side: number | undefined, from = this.#centre(), to = from): void {
    const before = this.#grid.getBoundingClientRect();
    this.#zoom = side;
    this.#layOut();
    const after = this.#grid.getBoundingClientRect();
    const scale = (after.width - RULER) / (before.width - RULER);
    const x = after.left + RULER + (from.x - before.left - RULER) * scale;
    const y = after.top + RULER + (from.y - before.top - RULER) * scale;
    this.#frame.scrollBy(x - to.x, y - to.y);
  }

  #centre(): Point {
    const { left, top, width, height } = this.#frame.getBoundingClientRect();
    return { x: left + width / 2, y: top + height / 2 };
  }

  #listenForPinch(): void {
    let last: { middle: Point; sidePerGap: number } | undefined;
    const follow = (event: TouchEvent) => {
      const [a, b] = event.touches;
      if (!a || !b) return void (last = undefined);
      if (event.cancelable) event.preventDefault();
      const middle = { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 };
      const gap = Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
      if (last) this.#zoomTo(last.sidePerGap * gap, last.middle, middle);
      last = { middle, sidePerGap: last?.sidePerGap ?? this.#side / gap };
    };
    for (const kind of ["touchstart", "touchmove", "touchend", "touchcancel"] as const)
      this.#frame.addEventListener(kind, follow, { passive: false });
  }

  #listenForWheel(): void {
    const zoom = (event: WheelEvent) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      const step = Math.max(1, this.#side / 10) * Math.sign(-event.deltaY);
      this.#zoomTo(this.#side + step, { x: event.clientX, y: event.clientY });
    };
    this.#frame.addEventListener("wheel", zoom, { passive: false });
  }
}
