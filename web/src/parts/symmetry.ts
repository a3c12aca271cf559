// Which walls are drawn together.

import type { Cell } from "../work/protocol";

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
