// Cells and grids as data. No rule of either puzzle is here.

import type { Board, Cell, Puzzle } from "../work/protocol";

/** The longest side that the page draws. */
export const MAX_SIDE = 100;

export function nameOf([row, column]: Cell): string {
  return `r${row}c${column}`;
}

/** A test for the cells of a list. */
export function among(cells: readonly Cell[] = []): (cell: Cell) => boolean {
  const columnsByRow: Set<number>[] = [];
  for (const [row, column] of cells) (columnsByRow[row] ??= new Set()).add(column);
  return ([row, column]) => columnsByRow[row]?.has(column) ?? false;
}

export function sizeOf({ grid }: Puzzle): [rows: number, columns: number] {
  return [grid.length, grid[0]?.length ?? 0];
}

export function isDrawable(puzzle: Puzzle): boolean {
  return Math.max(...sizeOf(puzzle)) <= MAX_SIDE;
}

export function requireDrawable(puzzle: Puzzle): void {
  const [rows, columns] = sizeOf(puzzle);
  if (!isDrawable(puzzle)) {
    throw new Error(
      `this puzzle is ${rows}x${columns}, and the page draws up to ${MAX_SIDE} cells a side; the command takes larger ones`,
    );
  }
}

export function symbolAt(board: Board, [row, column]: Cell): string {
  return board.grid[row - 1]?.[column - 1] ?? "#";
}

export function isWall(symbol: string): boolean {
  return !".*+".includes(symbol);
}

export function withSymbol(board: Board, cells: readonly Cell[], symbol: string): Board {
  const rows = board.grid.map((row) => [...row]);
  for (const [row, column] of cells) rows[row - 1]?.splice(column - 1, 1, symbol);
  return { ...board, grid: rows.map((row) => row.join("")) };
}

export function unmarked(board: Board): Board {
  return { ...board, grid: board.grid.map((row) => row.replace(/[*+]/g, ".")) };
}

export function cellsWhere(rows: readonly string[], symbol: string): Cell[] {
  return rows.flatMap((cells, row) =>
    [...cells].flatMap((found, column): Cell[] => (found === symbol ? [[row + 1, column + 1]] : [])),
  );
}

/** The board with a player's marks from another of its size, on the cells that are white in both. */
export function withMarksOf(board: Board, marked: Board): Board {
  const white = (symbol: string) => cellsWhere(marked.grid, symbol).filter((cell) => !isWall(symbolAt(board, cell)));
  return withSymbol(withSymbol(board, white("*"), "*"), white("+"), "+");
}

/** Rows and columns come and go at the bottom and on the right. */
export function resized(board: Board, rows: number, columns: number): Board {
  const line = (_: unknown, row: number) => (board.grid[row] ?? "").padEnd(columns, ".").slice(0, columns);
  return { ...board, grid: Array.from({ length: rows }, line) };
}
