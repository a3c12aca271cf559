// Has the output of someone's own program judged.

import type { Store } from "../state/store";
import { field } from "../ui/controls";
import { aside, button, card, element, liveRegion, row, sentence } from "../ui/dom";
import { messageOf } from "../ui/notice";
import { quick, work } from "../work/activity";

const MESSAGES_SHOWN = 10;
const TONES: Record<string, string> = { correct: "good", wrong: "bad" };

export function judgeCard(store: Store): { node: HTMLElement; update: () => void } {
  const input = element("textarea", { rows: 4, readOnly: true, wrap: "off" });
  const output = element("textarea", { rows: 5, spellcheck: false, wrap: "off" });
  const [ruling, remarks] = [liveRegion("Ruling"), element("div")];

  output.oninput = () => ruling.replaceChildren();

  async function judge(): Promise<void> {
    ruling.replaceChildren();
    const found = await work("Judging", "judge", { puzzle: store.puzzle, answer: output.value });
    if (!found) return;
    const { verdict, messages } = found;
    const more = messages.length > MESSAGES_SHOWN ? [aside("There are more.")] : [];
    const reasons = messages.slice(0, MESSAGES_SHOWN).map((message) => element("p", {}, sentence(message)));
    ruling.replaceChildren(
      element("p", { className: `verdict ${TONES[verdict] ?? "doubt"}` }, sentence(verdict).slice(0, -1)),
      ...reasons,
      ...more,
    );
  }

  function update(): void {
    const show = (text: string, notes: string[]) => {
      input.value = text;
      remarks.replaceChildren(...notes.map((note) => aside(sentence(note))));
    };
    ruling.replaceChildren();
    show("", []);
    quick.ask("write", { puzzle: store.puzzle, format: "judge" }).then(
      ({ text, warnings }) => show(text, warnings),
      (error: unknown) => show("", [messageOf(error)]),
    );
  }

  const node = card(
    "Judge your program",
    field("Its input, as Baekjoon Online Judge gives it", input),
    remarks,
    field("Its output", output),
    row(button("Judge it", judge, "primary")),
    ruling,
  );
  return { node, update };
}
