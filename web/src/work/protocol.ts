// What the page asks of the library, and what comes back. `binding/src/lib.rs` is the other side.

import type * as Records from "./records";
import type { Analysis, Arrival, Cell, Lighting, Listing } from "./records";

export type { Analysis, Arrival, Cell, Lighting, Objection, Step } from "./records";

/** Rows of `.`, `#` and digits, with `*` for a bulb and `+` for a dot. */
export interface Board {
  puzzle: "light-up";
  grid: readonly string[];
}

/** Rows of 0 for a lake, 1 for land and 2 for a site, and the numbers of doses. */
export interface Garden {
  puzzle: "garden";
  grid: readonly (readonly number[])[];
  green: number;
  red: number;
}

export type Puzzle = Board | Garden;

export interface Placement {
  green: readonly Cell[];
  red: readonly Cell[];
}

export type Advice = Records.Advice & { summary: string | null };

export type Outcome = Records.Solved;

/** Only a model has a cost. */
export type Result = Records.Contended & Partial<Records.Cost>;

export type Report = Omit<Records.Compared, "results"> & { verdict: Records.Verdict; results: Result[] };

export interface Reading {
  puzzles: { line: number; record: Puzzle }[];
  /** Whether they are the boards of one of the judge's files, which a program answers together. */
  together: boolean;
  /** Whether no puzzle of the file is left out. */
  whole: boolean;
  messages: string[];
}

/** What `check` says of one puzzle's answer, with the cells to draw. */
export interface Ruling {
  verdict: Records.Judgement;
  messages: string[];
  bulbs: Cell[];
  broken: Cell[];
  better: Outcome | null;
}

/** A completed board, or why there is none. */
export type Completion = { record: Board } | { verdict: Records.Solvability; reason: string; loose: Cell[] };

interface Size {
  rows: number;
  columns: number;
}

/** For each task, its request and its answer. */
export interface Tasks {
  read: [{ bytes: Uint8Array; format?: string }, Reading];
  write: [{ puzzles: Puzzle[]; format: string }, { text: string; warnings: string[] }];
  light: [{ puzzle: Board }, Lighting];
  hint: [{ puzzle: Board; near?: Cell }, Advice];
  check: [{ puzzle: Board }, "solved" | "unfinished" | "mistake" | "unsolvable" | "unknown"];
  solve: [{ puzzle: Puzzle }, Outcome];
  analyze: [{ puzzle: Board }, Analysis];
  complete: [{ puzzle: Board; difficulty: string; seed: number }, Completion];
  makeBoard: [Size & { difficulty: string; seed: number }, Board];
  makeAnother: [{ puzzle: Board; seed: number }, Board];
  makeGarden: [Size & { sites: number; green: number; red: number; seed: number }, Garden];
  spread: [{ puzzle: Garden } & Placement, Arrival[]];
  models: [{ puzzle: Puzzle }, Listing[]];
  compare: [{ puzzle: Puzzle; contenders: string[]; objective: string; seconds: number }, Report];
  judge: [{ puzzles: Puzzle[]; answer: string }, { rulings: Ruling[]; warnings: string[] }];
}

export type Request = { [T in keyof Tasks]: { task: T } & Tasks[T][0] }[keyof Tasks];

/** A worker is sent the library once. A request may come before it, and then waits. */
export type Order = WebAssembly.Module | Request;

/** After a `crash`, the worker is of no more use. */
export type Message =
  { progress: number } | { result: string } | { json: string } | { error: string } | { crash: string };
