// The open puzzle and its marks as the fragment of the page's address, which no server sees.
//
// Shared links must keep opening: `#PART/board/ROW_ROW...`, or `#PART/garden/G/R/ROW_ROW...` with `g` and `r` for doses.

import { quick } from "../work/activity";
import type { Cell, Puzzle } from "../work/protocol";
import { among } from "./cells";
import { NO_DOSES, PARTS, type Store } from "./store";

/** The signs of a board, and letters that chat programs leave in a link. */
const [SIGNS, LETTERS] = [".#*+", "wxod"];

function translate(text: string, from: string, to: string): string {
  return [...text].map((character) => to[from.indexOf(character)] ?? character).join("");
}

export function fragmentOf({ part, puzzle, state }: Store): string {
  if (puzzle.puzzle === "light-up") return `#${part}/board/${translate(puzzle.grid.join("_"), SIGNS, LETTERS)}`;
  const [isGreen, isRed] = [among(state.placement.green), among(state.placement.red)];
  const letter = (ground: number, cell: Cell) => (isGreen(cell) ? "g" : isRed(cell) ? "r" : ground);
  const rows = puzzle.grid.map((cells, row) =>
    cells.map((ground, column) => letter(ground, [row + 1, column + 1])).join(""),
  );
  return `#${part}/garden/${puzzle.green}/${puzzle.red}/${rows.join("_")}`;
}

/** Safari refuses more than a few changes a second. */
export function writeAddress(store: Store): void {
  try {
    history.replaceState(null, "", fragmentOf(store));
  } catch {
    setTimeout(() => writeAddress(store), 2000);
  }
}

export async function openFragment(store: Store, fragment: string): Promise<void> {
  const [name, kind, ...rest] = fragment.slice(1).split("/");
  const [part, rows] = [PARTS.find((part) => part === name), rest.at(-1)?.split("_") ?? []];
  if (!kind) return store.visit(part ?? "open");
  if (kind === "board" && rest.length === 1) {
    const puzzle: Puzzle = { puzzle: "light-up", grid: rows.map((row) => translate(row, LETTERS, SIGNS)) };
    await quick.ask("light", { puzzle });
    if (puzzle.grid.some((row) => !/^[.#*+0-4]+$/.test(row))) throw new Error("its board has other signs than cells");
    return store.open(puzzle, part, NO_DOSES);
  }
  // A garden that is still being drawn may lack sites, so only its shape is checked here.
  const [green, red] = [Number(rest[0]), Number(rest[1])];
  const isGrid = rows.every((row) => /^[012gr]+$/.test(row) && row.length === rows[0]?.length);
  if (
    kind !== "garden" ||
    rest.length !== 3 ||
    !isGrid ||
    ![green, red].every((doses) => Number.isInteger(doses) && doses > 0)
  ) {
    throw new Error("it is damaged or cut off");
  }
  const doses = (letter: string) =>
    rows.flatMap((cells, row) =>
      [...cells].flatMap((found, column): Cell[] => (found === letter ? [[row + 1, column + 1]] : [])),
    );
  const grid = rows.map((row) => [...translate(row, "gr", "22")].map(Number));
  store.open({ puzzle: "garden", grid, green, red }, part, { green: doses("g"), red: doses("r") });
}
