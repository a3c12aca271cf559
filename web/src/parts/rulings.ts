// The rulings on a program's output, in words and with a picture of the first wrong answer.

import { isWall, sizeOf, symbolAt, withSymbol } from "../state/cells";
import { boardLook } from "../ui/board-look";
import { aside, element, sentence } from "../ui/dom";
import { gardenLook } from "../ui/garden-look";
import { Grid, type Look } from "../ui/grid";
import { quick } from "../work/activity";
import type { Cell, Puzzle, Ruling } from "../work/protocol";

const MESSAGES_SHOWN = 10;
const TONES: Record<string, string> = { correct: "good", wrong: "bad" };

export async function showRulings(puzzles: readonly Puzzle[], rulings: readonly Ruling[]): Promise<HTMLElement[]> {
  const firstWrong = rulings.findIndex(({ verdict }) => verdict === "wrong");
  const worst = rulings[firstWrong] ?? rulings.find(({ verdict }) => verdict !== "correct") ?? rulings[0];
  if (!worst) return [];
  const title = sentence(worst.verdict).slice(0, -1);
  const heading = element("p", { className: `verdict ${TONES[worst.verdict] ?? "doubt"}` }, title);
  const words = rulings.length > 1 ? [boardByBoard(rulings)] : reasons(worst);
  const wrongly = puzzles[firstWrong];
  const which = rulings.length > 1 ? `Your answer to board ${firstWrong + 1}` : "Your answer";
  return [heading, ...words, ...(wrongly ? await picture(wrongly, worst, which) : [])];
}

function reasons({ messages }: Ruling): HTMLElement[] {
  const shown = messages.slice(0, MESSAGES_SHOWN).map((message) => element("p", {}, sentence(message)));
  return messages.length > MESSAGES_SHOWN ? [...shown, aside("There are more.")] : shown;
}

function boardByBoard(rulings: readonly Ruling[]): HTMLElement {
  const item = ({ verdict, messages }: Ruling, index: number) =>
    element("li", {}, `Board ${index + 1} is ${verdict}: ${messages[0] ?? ""}.`);
  return element("ul", { className: "rulings" }, ...rulings.map(item));
}

async function picture(puzzle: Puzzle, { bulbs, broken, better }: Ruling, which: string): Promise<HTMLElement[]> {
  if (puzzle.puzzle === "light-up") {
    if (broken.length === 0) return [];
    const onWhite = bulbs.filter((cell) => !isWall(symbolAt(puzzle, cell)));
    const answered = withSymbol(puzzle, onWhite, "*");
    const { lit } = await quick.ask("light", { puzzle: answered });
    return captioned(which, puzzle, boardLook(answered, { lit, broken }));
  }
  if (!better?.green || !better.red) return [];
  const placement = { green: better.green, red: better.red };
  const arrivals = await quick.ask("spread", { puzzle, ...placement });
  return captioned("A better placement", puzzle, gardenLook(puzzle, placement, arrivals, Infinity));
}

function captioned(caption: string, puzzle: Puzzle, look: (cell: Cell) => Look): HTMLElement[] {
  const grid = new Grid(caption, { press: () => {}, keys: {} }, { startsWhole: true });
  grid.draw(sizeOf(puzzle), look);
  return [aside(caption), grid.node];
}
