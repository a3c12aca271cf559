// Set: draw walls and numbers, with a report after each edit.

import { isWall, MAX_SIDE, sizeOf, symbolAt, unmarked, withSymbol } from "../state/cells";
import type { Store } from "../state/store";
import { boardLook, type Highlights } from "../ui/board-look";
import { areValid, field, gradeSelect, History, numberInput, select, Tools } from "../ui/controls";
import { aside, button, card, element, liveRegion, row } from "../ui/dom";
import { Grid } from "../ui/grid";
import { legend } from "../ui/legend";
import { randomSeed, work } from "../work/activity";
import type { Cell } from "../work/protocol";
import type { Part } from "./part";
import { describe, named } from "./report";
import { shareCard } from "./share";
import { orbit, SYMMETRIES } from "./symmetry";

const NUMBERS = ["0", "1", "2", "3", "4"];

export function setPart(store: Store): Part {
  const tools = new Tools<string>("Draw", [
    ["#", "Wall"],
    ...NUMBERS.map((number): [string, string] => [number, number]),
  ]);
  const [symmetry, grade] = [select(SYMMETRIES), gradeSelect("any")];
  const [history, report, share] = [new History(store), liveRegion("Report"), shareCard(store)];
  const board = () => unmarked(store.state.board);

  /** The wall tool adds or removes a wall. A number's tool adds or removes the number. Images become plain walls. */
  const edit = (tool: string) => (cell: Cell) => {
    const [before, cells] = [board(), orbit(symmetry.value, sizeOf(store.state.board), cell)];
    const symbol = symbolAt(before, cell);
    const walled = withSymbol(
      before,
      cells.filter((image) => !isWall(symbolAt(before, image))),
      "#",
    );
    if (tool === "#") store.change({ board: isWall(symbol) ? withSymbol(before, cells, ".") : walled });
    else store.change({ board: withSymbol(walled, [cell], symbol === tool ? "#" : tool) });
  };
  const keys = { w: edit("#"), ...Object.fromEntries(NUMBERS.map((number) => [number, edit(number)])) };
  const grid = new Grid("Board to set", { press: (cell) => edit(tools.chosen)(cell), keys });
  const draw = (highlights: Highlights) => grid.draw(sizeOf(store.state.board), boardLook(board(), highlights));

  async function analyze(): Promise<void> {
    const analysed = store.state.board;
    report.ariaBusy = "true";
    const analysis = await work("Analysing", "analyze", { puzzle: board() });
    if (analysed !== store.state.board) return;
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
    if (found.record) return store.change({ board: found.record });
    const why = found.hopeless
      ? "No numbers make this board unique."
      : "No numbers were found that give such a puzzle.";
    const where =
      found.loose.length > 0
        ? [aside(`With every wall numbered it stays loose at ${named(found.loose)}. Try a wall there.`)]
        : [];
    report.replaceChildren(element("p", { className: "verdict doubt" }, why), ...where);
    draw({ loose: found.loose });
  }

  const [rows, columns] = [numberInput(7, 1, MAX_SIDE), numberInput(7, 1, MAX_SIDE)];
  function clear(): void {
    if (!areValid(rows, columns)) return;
    store.open(
      { puzzle: "light-up", grid: Array<string>(rows.valueAsNumber).fill(".".repeat(columns.valueAsNumber)) },
      "set",
    );
  }

  const key = legend(
    ["white loose", "?", "has a bulb in some solutions only"],
    ["wall spare", "1", "could be erased"],
    ["wall clashing", "3", "clashes"],
  );
  const panel = element(
    "div",
    { className: "stack" },
    card("Draw", row(tools.node, history.node), report, key),
    card(
      "Shape and clues",
      row(field("Symmetry", symmetry), field("Grade", grade), button("Finish the clues", finish, "primary")),
      row(field("Rows", rows), field("Columns", columns), button("Empty board", clear)),
    ),
    share.node,
  );
  function update(): void {
    history.update();
    share.reset();
    draw({});
    void analyze();
  }
  return { title: "Set", node: element("div", { className: "workbench" }, grid.node, panel), update };
}
