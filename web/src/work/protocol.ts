// What the page asks of the library, and what comes back. `binding/src/lib.rs` is the other side.

/** A row and a column, counted from 1. */
export type Cell = readonly [row: number, column: number];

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

export interface Lighting {
  lit: Cell[];
  satisfied: Cell[];
  broken: Cell[];
  solved: boolean;
}

export interface Step {
  difficulty: string;
  bulbs: Cell[];
  dots: Cell[];
  because: Cell[];
  supposed_bulbs: Cell[];
  supposed_dots: Cell[];
  text: string;
}

export interface Advice {
  mistakes: Cell[];
  steps: Step[];
  summary: string | null;
}

export interface Analysis {
  verdict: "none" | "unique" | "multiple" | "unknown";
  complete: boolean;
  difficulty?: string;
  digits?: string;
  ambiguous: Cell[];
  clashing: Cell[];
  redundant: Cell[];
}

export interface Outcome extends Partial<Placement> {
  status: "solved" | "unsolvable" | "unknown" | "invalid" | "failed";
  reason?: string;
  seconds: number;
  bulbs?: Cell[];
  flowers?: number;
  bound?: number;
}

export interface Result extends Outcome {
  contender: string;
  model?: string;
  solver?: string;
  variables?: number;
  constraints?: number;
}

export interface Report {
  verdict: "agree" | "disagree" | "undecided";
  results: Result[];
  disagreements: string[];
  notes: string[];
}

export interface Arrival {
  cell: Cell;
  second: number;
  bloom: "green" | "red" | "flower";
}

export interface Reading {
  puzzles: { line: number; record: Puzzle }[];
  messages: string[];
}

interface Size {
  rows: number;
  columns: number;
}

/** For each task, its request and its answer. */
export interface Tasks {
  read: [{ bytes: Uint8Array; format?: string }, Reading];
  write: [{ puzzle: Puzzle; format: string }, { text: string; warnings: string[] }];
  light: [{ puzzle: Board }, Lighting];
  hint: [{ puzzle: Board; near?: Cell }, Advice];
  check: [{ puzzle: Board }, "solved" | "unfinished" | "mistake" | "unsolvable" | "unknown"];
  solve: [{ puzzle: Puzzle }, Outcome];
  analyze: [{ puzzle: Board }, Analysis];
  complete: [
    { puzzle: Board; difficulty: string; seed: number },
    { record: Board | null; loose: Cell[]; hopeless: boolean },
  ];
  makeBoard: [Size & { difficulty: string; seed: number }, Board];
  makeGarden: [Size & { sites: number; green: number; red: number; seed: number }, Garden];
  spread: [{ puzzle: Garden } & Placement, Arrival[]];
  models: [{ puzzle: Puzzle }, { name: string; description: string }[]];
  compare: [{ puzzle: Puzzle; contenders: string[]; objective: string; seconds: number }, Report];
  judge: [{ puzzle: Puzzle; answer: string }, { verdict: string; messages: string[] }];
}

export type Request = { [T in keyof Tasks]: { task: T } & Tasks[T][0] }[keyof Tasks];

export interface Order {
  module: WebAssembly.Module;
  request: Request;
}

/** After a `crash`, the worker is of no more use. */
export type Message = { progress: number } | { json: string } | { error: string } | { crash: string };
