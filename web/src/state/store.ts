// The open puzzle, with its history. Every part draws itself from here.

import type { Board, Garden, Placement, Puzzle } from "../work/protocol";
import { requireDrawable } from "./cells";

export const PARTS = ["open", "play", "set", "garden", "compare"] as const;
export type PartName = (typeof PARTS)[number];

export interface State {
  board: Board;
  garden: Garden;
  placement: Placement;
  /** The puzzle that was last opened or looked at. */
  kind: Puzzle["puzzle"];
}

export const NO_DOSES: Placement = { green: [], red: [] };

export class Store {
  onChange: () => void = () => {};
  part: PartName = "open";
  #past: State[] = [];
  #future: State[] = [];
  #isShown = false;

  constructor(public state: State) {}

  get puzzle(): Puzzle {
    return this.state.kind === "garden" ? this.state.garden : this.state.board;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  change(changes: Partial<State>, part = this.part): void {
    // The samples that stood in before the first look at the page are nothing to go back to.
    if (this.#isShown) this.#past.push(this.state);
    this.#future = [];
    this.state = { ...this.state, ...changes };
    this.visit(part);
  }

  open(puzzle: Puzzle, part?: PartName, placement = NO_DOSES): void {
    requireDrawable(puzzle);
    if (puzzle.puzzle === "garden") this.change({ garden: puzzle, placement, kind: "garden" }, part ?? "garden");
    else this.change({ board: puzzle, kind: "light-up" }, part ?? "play");
  }

  visit(part: PartName): void {
    this.part = part;
    this.#isShown = true;
    if (part !== "open" && part !== "compare")
      this.state = { ...this.state, kind: part === "garden" ? "garden" : "light-up" };
    this.onChange();
  }

  undo(): void {
    this.#move(this.#past, this.#future);
  }

  redo(): void {
    this.#move(this.#future, this.#past);
  }

  /** It turns to the puzzle that changes, so that nothing is undone out of sight. */
  #move(from: State[], to: State[]): void {
    const [before, after] = [this.state, from.pop()];
    if (!after) return;
    to.push(before);
    this.state = after;
    this.visit(before.board === after.board ? "garden" : this.part === "set" ? "set" : "play");
  }
}
