// Play: bulbs and dots, with hints that are drawn on the board.

import { isWall, sizeOf, symbolAt, unmarked, withSymbol } from "../state/cells";
import type { Store } from "../state/store";
import { boardLook, type Highlights } from "../ui/board-look";
import { History, Tools } from "../ui/controls";
import { aside, button, card, element, liveRegion, row, sentence } from "../ui/dom";
import { Grid } from "../ui/grid";
import { legend } from "../ui/legend";
import { showError } from "../ui/notice";
import { quick, work } from "../work/activity";
import type { Cell, Step } from "../work/protocol";
import type { Part } from "./part";

const CHECKS = {
  solved: "Solved!",
  unfinished: "No mistake so far.",
  mistake: "There is a mistake. A hint will show where.",
  unsolvable: "This board has no solution.",
  unknown: "That could not be settled in time.",
};

export function playPart(store: Store): Part {
  const tools = new Tools("Mark", [
    ["*", "Bulb"],
    ["+", "Dot"],
  ]);
  const [history, message] = [new History(store), liveRegion("Advice")];
  let [light, advice]: [Highlights, Highlights] = [{}, {}];
  let lastMove: Cell | undefined;

  const toggle = (mark: string) => (cell: Cell) => {
    const symbol = symbolAt(store.state.board, cell);
    if (isWall(symbol)) return;
    lastMove = cell;
    store.change({ board: withSymbol(store.state.board, [cell], symbol === mark ? "." : mark) });
  };
  const grid = new Grid("Board", {
    press: (cell) => toggle(tools.chosen)(cell),
    pressOther: toggle("+"),
    keys: { b: toggle("*"), x: toggle("+"), delete: toggle("."), backspace: toggle(".") },
  });
  const draw = () => grid.draw(sizeOf(store.state.board), boardLook(store.state.board, { ...light, ...advice }));
  const say = (text: string, className = "") => message.replaceChildren(element("p", { className }, text));

  async function shine(): Promise<void> {
    const board = store.state.board;
    const { solved, ...lighting } = await quick.ask("light", { puzzle: board });
    if (board !== store.state.board) return;
    light = lighting;
    draw();
    if (solved) say(CHECKS.solved, "verdict good");
    else if (lighting.broken.length > 0 && !message.hasChildNodes()) say("The cells that are struck out break a rule.");
  }

  function showStep(step: Step): void {
    advice = {
      reason: step.because,
      "supposed-bulb": step.supposed_bulbs,
      "supposed-dot": step.supposed_dots,
      "new-bulb": step.bulbs,
      "new-dot": step.dots,
    };
    const [first] = [...step.bulbs, ...step.dots];
    const apply = () => {
      lastMove = first;
      store.change({ board: withSymbol(withSymbol(store.state.board, step.bulbs, "*"), step.dots, "+") });
      hintButton.focus({ preventScroll: true });
    };
    const key = legend(
      ["white new-dot", "", "what follows"],
      ["white reason", "", "the reason"],
      ["white supposed-bulb", "", "only supposed"],
    );
    message.replaceChildren(
      element("p", {}, step.text),
      key,
      row(button("Mark it", apply), aside(`Grade of this step: ${step.difficulty}`)),
    );
    if (first) grid.reveal(first);
  }

  async function hint(): Promise<void> {
    const found = await work("Looking for a hint", "hint", { puzzle: store.state.board, near: lastMove });
    if (!found) return;
    advice = { mistake: found.mistakes };
    if (found.steps[0]) showStep(found.steps[0]);
    else say(sentence(found.summary ?? "").replace("`analyze`", "the part Set"));
    draw();
  }

  async function check(): Promise<void> {
    const verdict = await work("Checking", "check", { puzzle: store.state.board });
    if (verdict) say(CHECKS[verdict]);
  }

  async function solve(): Promise<void> {
    const board = unmarked(store.state.board);
    const outcome = await work("Solving", "solve", { puzzle: board });
    if (outcome?.bulbs) store.change({ board: withSymbol(board, outcome.bulbs, "*") });
    else if (outcome) say(outcome.status === "unsolvable" ? CHECKS.unsolvable : CHECKS.unknown);
  }

  const hintButton = button("Hint", hint, "primary");
  const restart = button("Start again", () => store.change({ board: unmarked(store.state.board) }));
  const panel = element(
    "div",
    { className: "stack" },
    card(
      "Your move",
      row(tools.node, history.node),
      row(hintButton, button("Check", check), button("Solution", solve), restart),
      message,
    ),
    card(
      "The rules",
      element(
        "p",
        {},
        "Light every white cell. A bulb lights its row and column up to a wall, and no bulb may light another. A number says how many bulbs are beside it.",
      ),
      aside(
        "A dot marks a cell without a bulb, and a cell is free while it is neither lit nor marked. r2c5 is row 2, column 5. Right-click for a dot, or use the arrow keys with B and X.",
      ),
    ),
  );
  function update(): void {
    advice = {};
    message.replaceChildren();
    history.update();
    draw();
    shine().catch(showError);
  }
  return { title: "Play", node: element("div", { className: "workbench" }, grid.node, panel), update };
}
