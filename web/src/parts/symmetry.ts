// Which walls are drawn together.

import { cellsWhere, isWall, sizeOf, symbolAt } from "../state/cells";
import type { Board, Cell } from "../work/protocol";

export const SYMMETRIES = {
  "half-turn": "Half turn",
  "quarter-turn": "Quarter turn (squares)",
  mirror: "Mirror",
  "two-mirrors": "Two mirrors",
  none: "None",
};

/** A cell and its images. A board that is no square has only half of a quarter turn's. */
export function orbit(symmetry: string, [rows, columns]: [number, number], [row, column]: Cell): Cell[] {
  const [below, beside] = [rows + 1 - row, columns + 1 - column];
  const images: Record<string, Cell[]> = {
    "half-turn": [[below, beside]],
    "quarter-turn":
      rows === columns
        ? [
            [column, below],
            [below, beside],
            [beside, row],
          ]
        : [[below, beside]],
    mirror: [[row, beside]],
    "two-mirrors": [
      [row, beside],
      [below, column],
      [below, beside],
    ],
  };
  return [[row, column], ...(images[symmetry] ?? [])];
}

/** The symmetry to start drawing with. It adds no wall that the board's own setter would not have. */
export function symmetryOf(board: Board): string {
  const walls = [..."#01234"].flatMap((symbol) => cellsWhere(board.grid, symbol));
  const holds = (symmetry: string) =>
    walls.every((wall) => orbit(symmetry, sizeOf(board), wall).every((image) => isWall(symbolAt(board, image))));
  return ["half-turn", "mirror"].find(holds) ?? "none";
}
