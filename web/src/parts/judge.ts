// Has the output of someone's own program judged.

import { unmarked } from "../state/cells";
import { contentOf } from "../state/content";
import type { Store } from "../state/store";
import { field, select } from "../ui/controls";
import { aside, button, card, element, liveRegion, row, sentence } from "../ui/dom";
import { messageOf } from "../ui/notice";
import { quick, work } from "../work/activity";
import type { Puzzle } from "../work/protocol";
import { showRulings } from "./rulings";

export function judgeCard(store: Store): { node: HTMLElement; update: () => void } {
  const scope = select({ file: "The whole file", board: "The open board alone" });
  const scopeField = field("It answers", scope);
  const tooLarge = element(
    "p",
    {},
    "The page cannot hold the whole of this board's file, so it judges the open board alone. `bulbs check` takes any file.",
  );
  const input = element("textarea", { rows: 4, readOnly: true, wrap: "off" });
  const output = element("textarea", { rows: 5, spellcheck: false, wrap: "off" });
  const [ruling, remarks] = [liveRegion("Ruling"), element("div")];
  /** It stands for the input and the output as they now are. A ruling on any others is not shown. */
  let question = Symbol();

  function puzzles(): Puzzle[] {
    const { puzzle, sheet } = store;
    if (sheet.notes.file?.length && scope.value === "file")
      return sheet.notes.file.map((text) => contentOf(text).puzzle);
    return [puzzle.puzzle === "light-up" ? unmarked(puzzle) : puzzle];
  }

  function dropRuling(): void {
    question = Symbol();
    ruling.replaceChildren();
  }

  async function judge(): Promise<void> {
    dropRuling();
    const [asked, judged] = [question, puzzles()];
    const found = await work("Judging", "judge", { puzzles: judged, answer: output.value });
    if (!found || asked !== question) return;
    const shown = await showRulings(judged, found.rulings);
    if (asked === question) ruling.replaceChildren(...shown, ...found.warnings.map((text) => aside(sentence(text))));
  }

  function showInput(text: string, notes: string[]): void {
    input.value = text;
    remarks.replaceChildren(...notes.map((note) => aside(sentence(note))));
  }

  function update(): void {
    const { file } = store.sheet.notes;
    scopeField.hidden = !file?.length;
    tooLarge.hidden = file?.length !== 0;
    dropRuling();
    showInput("", []);
    quick.ask("write", { puzzles: puzzles(), format: "judge" }).then(
      ({ text, warnings }) => showInput(text, warnings),
      (error: unknown) => showInput("", [messageOf(error)]),
    );
  }

  output.oninput = dropRuling;
  scope.onchange = update;
  const node = card(
    "Judge your program",
    scopeField,
    tooLarge,
    field("Its input, in the format of Baekjoon Online Judge", input),
    remarks,
    field("Its output", output),
    row(button("Judge it", judge, "primary")),
    ruling,
  );
  return { node, update };
}
