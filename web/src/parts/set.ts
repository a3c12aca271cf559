// Set: draw walls and numbers, with a report after each edit.

import { isWall, MAX_SIDE, resized, sizeOf, symbolAt, unmarked, withMarksOf, withSymbol } from "../state/cells";
import type { Store } from "../state/store";
import { boardLook, type Highlights } from "../ui/board-look";
import { areValid, field, gradeSelect, numberInput, select, Tools, UndoButtons } from "../ui/controls";
import { aside, button, card, element, liveRegion, row, sentence, workbench } from "../ui/dom";
import { Grid } from "../ui/grid";
import { legend } from "../ui/legend";
import { forThePage } from "../ui/notice";
import { randomSeed, work } from "../work/activity";
import type { Board, Cell } from "../work/protocol";
import type { Part } from "./part";
import { describe } from "./report";
import { shareCard } from "./share";
import { orbit, SYMMETRIES, symmetryOf } from "./symmetry";

const NUMBERS = ["0", "1", "2", "3", "4"];

export function setPart(store: Store): Part {
  const tools = new Tools<string>("Draw", [
    ["#", "Wall"],
    ...NUMBERS.map((number): [string, string] => [number, number]),
  ]);
  const [symmetry, grade] = [select(SYMMETRIES), gradeSelect("any")];
  const [history, report, share] = [new UndoButtons(store), liveRegion("Report"), shareCard(store)];
  const board = () => unmarked(store.board);

  symmetry.onchange = () => store.note({ symmetry: symmetry.value });

  /** A symmetry that was only guessed from the walls must not change as they do. */
  function reshape(puzzle: Board): void {
    if (store.sheet.notes.symmetry === undefined) store.note({ symmetry: symmetry.value });
    store.change({ puzzle });
  }

  /** A wall comes and goes with its images. A number on a wall that is there changes no other cell. */
  const edit = (tool: string) => (cell: Cell) => {
    const before = store.board;
    const symbol = symbolAt(before, cell);
    const images = orbit(symmetry.value, sizeOf(before), cell);
    const whiteImages = images.filter((image) => !isWall(symbolAt(before, image)));
    const wallImages = images.filter((image) => isWall(symbolAt(before, image)));
    let after = isWall(symbol) ? before : withSymbol(before, whiteImages, "#");
    if (tool !== "#") after = withSymbol(after, [cell], symbol === tool ? "#" : tool);
    else if (isWall(symbol)) after = withSymbol(after, wallImages, ".");
    reshape(after);
  };
  const keys = { w: edit("#"), ...Object.fromEntries(NUMBERS.map((number) => [number, edit(number)])) };
  const grid = new Grid("Board to set", { press: (cell) => edit(tools.chosen)(cell), keys });
  const draw = (highlights: Highlights) => grid.draw(sizeOf(store.board), boardLook(board(), highlights));

  async function analyze(): Promise<void> {
    const analysed = store.board;
    report.ariaBusy = "true";
    const analysis = await work("Analysing", "analyze", { puzzle: board() });
    if (analysed !== store.board) return;
    report.ariaBusy = "false";
    report.replaceChildren(...(analysis ? describe(analysis) : [aside("No report yet."), button("Analyse", analyze)]));
    if (analysis) draw({ loose: analysis.ambiguous, clashing: analysis.clashing, spare: analysis.redundant });
  }

  async function finish(): Promise<void> {
    const found = await work("Finishing the clues", "complete", {
      puzzle: board(),
      difficulty: grade.value,
      seed: randomSeed(),
    });
    if (!found) return;
    if ("record" in found) return store.change({ puzzle: withMarksOf(found.record, store.board) });
    report.ariaBusy = "false";
    const why = element("p", {}, sentence(forThePage(found.reason)));
    report.replaceChildren(element("p", { className: "verdict doubt" }, "Not finished"), why);
    draw(found.verdict === "unique" ? { stuck: found.loose } : { loose: found.loose });
  }

  const [rows, columns] = [numberInput(7, 1, MAX_SIDE), numberInput(7, 1, MAX_SIDE)];
  rows.onchange = columns.onchange = () => {
    if (areValid(rows, columns)) reshape(resized(store.board, rows.valueAsNumber, columns.valueAsNumber));
  };

  function startAfresh(): void {
    const empty = resized({ puzzle: "light-up", grid: [] }, ...sizeOf(store.board));
    store.draft(empty, "set", { symmetry: store.sheet.notes.symmetry });
  }

  const key = legend(
    ["white loose", "?", "has a bulb in some solutions only"],
    ["wall spare", "1", "could be erased"],
    ["wall clashing", "3", "clashes"],
  );
  const node = workbench(
    grid.node,
    card("Draw", row(tools.node), row(history.node, button("Finish the clues", finish, "primary")), report),
    card(
      "Shape and clues",
      row(field("Rows", rows), field("Columns", columns), button("New board", startAfresh)),
      row(field("Symmetry", symmetry), field("Grade", grade)),
      key,
    ),
    share.node,
  );
  node.prepend(share.heading);

  function update(): void {
    // It is asked for first, so that the worker thinks while the page draws.
    void analyze();
    symmetry.value = store.sheet.notes.symmetry ?? symmetryOf(store.board);
    [rows.valueAsNumber, columns.valueAsNumber] = sizeOf(store.board);
    history.update();
    share.update();
    draw({});
  }
  return { title: "Set", node, update };
}
