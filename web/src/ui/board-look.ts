// How the cells of a board look. Each highlight has a shape and words, besides its colour.

import { among, symbolAt } from "../state/cells";
import type { Board, Cell } from "../work/protocol";
import type { Look } from "./grid";

const HIGHLIGHTS = {
  lit: "lit",
  satisfied: "has its bulbs",
  broken: "breaks a rule",
  mistake: "a mistake",
  reason: "a reason for the hint",
  "new-bulb": "the hint puts a bulb here",
  "new-dot": "the hint rules this out",
  "supposed-bulb": "a supposed bulb",
  "supposed-dot": "supposed to be empty",
  loose: "loose",
  stuck: "left open at that grade",
  clashing: "clashes with other clues",
  spare: "a spare clue",
};

export type Highlights = Partial<Record<keyof typeof HIGHLIGHTS, readonly Cell[]>>;

const SYMBOLS: Record<string, [string, string]> = {
  ".": ["white", "white"],
  "*": ["white bulb", "bulb"],
  "+": ["white dot", "dot"],
  "#": ["wall", "wall"],
};

export function boardLook(board: Board, highlights: Highlights): (cell: Cell) => Look {
  const tests = Object.entries(HIGHLIGHTS).map(([name, words]) => ({
    name,
    words,
    has: among(highlights[name as keyof Highlights]),
  }));
  const used = tests.filter(({ name }) => name in highlights);
  return (cell) => {
    const symbol = symbolAt(board, cell);
    const [kind, what] = SYMBOLS[symbol] ?? ["wall", `clue ${symbol}`];
    const found = used.filter(({ has }) => has(cell));
    const text = symbol in SYMBOLS ? (found.some(({ name }) => name === "loose") ? "?" : "") : symbol;
    return {
      classes: [kind, ...found.map(({ name }) => name)],
      text,
      words: [what, ...found.map(({ words }) => words)],
    };
  };
}
