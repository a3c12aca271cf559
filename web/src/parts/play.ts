// Play: bulbs and dots, with hints that are drawn on the board.

import { isWall, sizeOf, symbolAt, unmarked, withSymbol } from "../state/cells";
import type { Store } from "../state/store";
import { boardLook, type Highlights } from "../ui/board-look";
import { Tools, UndoButtons } from "../ui/controls";
import { aside, button, card, element, liveRegion, row, sentence, workbench } from "../ui/dom";
import { Grid } from "../ui/grid";
import { legend } from "../ui/legend";
import { forThePage, showError } from "../ui/notice";
import { quick, randomSeed, work } from "../work/activity";
import type { Advice, Cell, Objection, Step } from "../work/protocol";
import type { Part } from "./part";

const CHECKS = {
  solved: "Solved!",
  unfinished: "No mistake so far.",
  mistake: "There is a mistake. A hint will show where.",
  unsolvable: "This board has no solution.",
  unknown: "That could not be settled in time.",
};

const RULES =
  "Light every white cell. A bulb lights its row and column up to a wall, and no bulb may light another. A number says how many bulbs are beside it.";
const HOW_TO_MARK = "Press a cell for a bulb. For a dot, which says “no bulb here”, choose Dot or right-click.";

export function playPart(store: Store): Part {
  const tools = new Tools("Mark", [
    ["*", "Bulb"],
    ["+", "Dot"],
  ]);
  const [history, message] = [new UndoButtons(store), liveRegion("Advice")];
  let [light, advice]: [Highlights, Highlights] = [{}, {}];
  let lastMove: Cell | undefined;
  /** What the hint on show would have the player do. */
  let followHint = () => {};

  const toggle = (mark: string) => (cell: Cell) => {
    const symbol = symbolAt(store.board, cell);
    if (isWall(symbol)) return;
    lastMove = cell;
    store.change({ puzzle: withSymbol(store.board, [cell], symbol === mark ? "." : mark) });
  };
  const grid = new Grid("Board", {
    press: (cell) => toggle(tools.chosen)(cell),
    pressOther: toggle("+"),
    keys: { b: toggle("*"), x: toggle("+"), delete: toggle("."), backspace: toggle(".") },
  });
  const draw = () => grid.draw(sizeOf(store.board), boardLook(store.board, { ...light, ...advice }));
  const say = (text: string, className = "") => message.replaceChildren(element("p", { className }, text));

  async function shine(): Promise<void> {
    const board = store.board;
    const { solved, ...lighting } = await quick.ask("light", { puzzle: board });
    if (board !== store.board) return;
    light = lighting;
    draw();
    if (solved) showSolved();
    else if (lighting.broken.length > 0 && !message.hasChildNodes()) say("The cells that are struck out break a rule.");
  }

  function showSolved(): void {
    say(CHECKS.solved, "verdict good");
    message.append(row(button("Next puzzle", next, "primary"), aside("Of this size and grade")));
  }

  async function next(): Promise<void> {
    const board = await work("Generating", "makeAnother", { puzzle: store.board, seed: randomSeed() });
    if (board) store.open(board);
  }

  function offer(label: string, marks: [cells: Cell[], symbol: string][]): void {
    const [first] = marks.flatMap(([cells]) => cells);
    followHint = () => {
      lastMove = first;
      hintButton.focus({ preventScroll: true });
      store.change({ puzzle: marks.reduce((board, mark) => withSymbol(board, ...mark), store.board) });
    };
    Object.assign(followButton, { textContent: label, disabled: false });
    if (first) grid.reveal(first);
  }

  function showStep(step: Step): void {
    advice = { ...reasoning(step), "new-bulb": step.bulbs, "new-dot": step.dots };
    say(step.text);
    message.append(keyTo(step), aside(`Grade of this step: ${step.difficulty}`));
    offer("Mark it", [
      [step.bulbs, "*"],
      [step.dots, "+"],
    ]);
  }

  function showMistakes({ mistakes, why, summary }: Advice): void {
    advice = { ...(why && reasoning(why)), mistake: mistakes };
    say(sentence(summary ?? ""));
    const further = "No short chain of deductions shows why. Take it back, and the hints will lead there.";
    message.append(element("p", {}, why?.text ?? further));
    offer("Take back", [[mistakes, "."]]);
  }

  async function hint(): Promise<void> {
    const found = await work("Looking for a hint", "hint", { puzzle: store.board, near: lastMove });
    if (!found) return;
    if (found.steps[0]) showStep(found.steps[0]);
    else if (found.mistakes.length > 0) showMistakes(found);
    else if (found.status === "solved") showSolved();
    else say(sentence(forThePage(found.summary ?? "")));
    draw();
  }

  async function check(): Promise<void> {
    const verdict = await work("Checking", "check", { puzzle: store.board });
    if (!verdict) return;
    dropHint();
    if (verdict === "solved") showSolved();
    else say(CHECKS[verdict]);
  }

  async function solve(): Promise<void> {
    const board = unmarked(store.board);
    const outcome = await work("Solving", "solve", { puzzle: board });
    if (outcome?.bulbs) store.change({ puzzle: withSymbol(board, outcome.bulbs, "*") });
    else if (outcome) say(outcome.status === "unsolvable" ? CHECKS.unsolvable : CHECKS.unknown);
  }

  const hintButton = button("Hint", hint, "primary");
  const followButton = button("Mark it", () => followHint(), "steady");
  const restart = button("Start again", () => store.change({ puzzle: unmarked(store.board) }));
  const node = workbench(
    grid.node,
    card("Your move", row(tools.node, history.node), row(hintButton, followButton, button("Check", check)), message),
    card(
      "The rules",
      element("p", {}, RULES),
      aside(
        "A dot marks a cell without a bulb, and a cell is free while it is neither lit nor marked. r2c5 is row 2, column 5. Right-click for a dot, or use the arrow keys with B and X.",
      ),
      row(button("Solution", solve), restart, aside("Both can be undone")),
    ),
  );

  function dropHint(): void {
    advice = {};
    Object.assign(followButton, { textContent: "Mark it", disabled: true });
    draw();
  }

  function update(): void {
    dropHint();
    message.replaceChildren(...(store.sheet.hasMarks ? [] : [element("p", {}, RULES), aside(HOW_TO_MARK)]));
    history.update();
    shine().catch(showError);
  }
  return { title: "Play", node, update };
}

function reasoning(step: Step | Objection): Highlights {
  return { reason: step.because, "supposed-bulb": step.supposed_bulbs, "supposed-dot": step.supposed_dots };
}

/** It names only the looks that the step has. */
function keyTo(step: Step): HTMLElement {
  const looks: [cells: Cell[], look: string, meaning: string][] = [
    [step.bulbs, "new-bulb", "follows"],
    [step.dots, "new-dot", "follows"],
    [step.because, "reason", "the reason"],
    [step.supposed_bulbs, "supposed-bulb", "supposed bulb"],
    [step.supposed_dots, "supposed-dot", "supposed empty"],
  ];
  const used = looks.filter(([cells]) => cells.length > 0);
  return legend(...used.map(([, look, meaning]): [string, string, string] => [`white ${look}`, "", meaning]));
}
