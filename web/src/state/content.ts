// What is on a sheet, and its text. Links and saved sheets both hold that text, so each form must keep opening:
//
//   board/r3c5/0w2ww_wwwww_xww0x      w is white, x a wall, o a bulb and d a dot
//   garden/r2c5/1/1/g111r_01110       the green and red doses, and then 0 lake, 1 land, 2 site, g and r a dose
//
// The size shows that a link is whole. Version 1 of the links has none.

import type { Cell, Placement, Puzzle } from "../work/protocol";
import { among, cellsWhere, requireDrawable, sizeOf, unmarked } from "./cells";

export interface Content {
  puzzle: Puzzle;
  /** A board has none. */
  placement: Placement;
}

export const NO_DOSES: Placement = { green: [], red: [] };

/** The signs of a board, and letters that chat programs leave in a link. */
const [SIGNS, LETTERS] = [".#*+", "wxod"];
const DAMAGED = "it is damaged or cut off";

function translate(text: string, from: string, to: string): string {
  return [...text].map((character) => to[from.indexOf(character)] ?? character).join("");
}

export function textOf({ puzzle, placement }: Content): string {
  const [rows, columns] = sizeOf(puzzle);
  const size = `r${rows}c${columns}`;
  if (puzzle.puzzle === "light-up") return `board/${size}/${translate(puzzle.grid.join("_"), SIGNS, LETTERS)}`;
  const [isGreen, isRed] = [among(placement.green), among(placement.red)];
  const letter = (ground: number, cell: Cell) => (isGreen(cell) ? "g" : isRed(cell) ? "r" : ground);
  const lines = puzzle.grid.map((cells, row) =>
    cells.map((ground, column) => letter(ground, [row + 1, column + 1])).join(""),
  );
  return `garden/${size}/${puzzle.green}/${puzzle.red}/${lines.join("_")}`;
}

/** The text without a player's marks or doses, by which a puzzle is known again. */
export function bareText({ puzzle }: Content): string {
  return textOf({ puzzle: puzzle.puzzle === "light-up" ? unmarked(puzzle) : puzzle, placement: NO_DOSES });
}

/** A garden that is still being drawn may lack sites, so only its shape is checked. */
export function contentOf(text: string): Content {
  const [kind, ...rest] = text.split("/");
  const size = /^r\d+c\d+$/.test(rest[0] ?? "") ? rest.shift() : undefined;
  const rows = rest.pop()?.split("_") ?? [];
  const columns = rows[0]?.length ?? 0;
  const hasItsSize = size === undefined || size === `r${rows.length}c${columns}`;
  const isGridOf = (signs: RegExp) => rows.every((row) => signs.test(row) && row.length === columns);
  if (columns === 0 || !hasItsSize) throw new Error(DAMAGED);

  let content: Content;
  if (kind === "board" && rest.length === 0 && isGridOf(/^[wxod.#*+0-4]+$/)) {
    const grid = rows.map((row) => translate(row, LETTERS, SIGNS));
    content = { puzzle: { puzzle: "light-up", grid }, placement: NO_DOSES };
  } else if (kind === "garden" && /^[1-9]\d*\/[1-9]\d*$/.test(rest.join("/")) && isGridOf(/^[012gr]+$/)) {
    const grid = rows.map((row) => [...translate(row, "gr", "22")].map(Number));
    content = {
      puzzle: { puzzle: "garden", grid, green: Number(rest[0]), red: Number(rest[1]) },
      placement: { green: cellsWhere(rows, "g"), red: cellsWhere(rows, "r") },
    };
  } else throw new Error(DAMAGED);
  requireDrawable(content.puzzle);
  return content;
}
