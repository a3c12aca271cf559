// Open: paste, drop, pick or generate a puzzle.

import { MAX_SIDE, sizeOf } from "../state/cells";
import { SAMPLES } from "../state/samples";
import type { Store } from "../state/store";
import { areValid, field, gradeSelect, numberInput, select } from "../ui/controls";
import { aside, button, card, element, row } from "../ui/dom";
import { showError, showNotice } from "../ui/notice";
import { randomSeed, work } from "../work/activity";
import type { Reading } from "../work/protocol";
import type { Part } from "./part";

const MAX_FILE_BYTES = 64 << 20;

export function openPart(store: Store): Part {
  const text = element("textarea", {
    rows: 6,
    spellcheck: false,
    placeholder: "https://puzz.link/p?akari/5/3/5ck.h0./",
  });
  const format = select({
    "": "Detect it",
    text: "Text grid",
    janko: "janko.at grid",
    xy: "Wall list (xy)",
    pencilbox: "Pencilbox",
  });
  const file = element("input", { type: "file", onchange: () => void openFile(file.files?.[0]) });
  const choices = element("div", { className: "row choices" });

  function choose({ record }: Reading["puzzles"][number], messages: string[]): void {
    try {
      store.open(record);
      if (messages.length > 0) showNotice("Opened, with remarks", messages);
    } catch (error) {
      showError(error);
    }
  }

  async function openBytes(bytes: Uint8Array, format?: string): Promise<void> {
    const reading = await work("Reading", "read", { bytes, format });
    if (!reading) return;
    const { puzzles, messages } = reading;
    const offer = (found: Reading["puzzles"][number]) =>
      button(`Line ${found.line}: ${sizeOf(found.record).join("x")}`, () => choose(found, messages));
    choices.replaceChildren(
      ...(puzzles.length > 1 ? [aside(`There are ${puzzles.length} puzzles. Choose one:`), ...puzzles.map(offer)] : []),
    );
    if (puzzles.length === 1 && puzzles[0]) return choose(puzzles[0], messages);
    store.visit("open");
    if (messages.length > 0)
      showNotice(puzzles.length > 0 ? "Read, with remarks" : "That is no puzzle that bulbs can read", messages);
  }

  async function openFile(chosen: File | undefined): Promise<void> {
    if (!chosen) return;
    try {
      if (chosen.size > MAX_FILE_BYTES) throw new Error("the page reads files of up to 64 MiB");
      await openBytes(new Uint8Array(await chosen.arrayBuffer()), format.value || undefined);
    } catch (error) {
      showError(error);
    }
    file.value = "";
  }

  const openText = (text: string, format?: string) => openBytes(new TextEncoder().encode(text), format);

  // A file may be dropped anywhere. Dragged text is left to the browser.
  for (const kind of ["dragover", "drop"] as const) {
    addEventListener(kind, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (kind === "drop") void openFile(event.dataTransfer.files[0]);
    });
  }

  const own = card(
    "Your own puzzle",
    field("A link, a game ID or a grid", text),
    row(
      field("Format", format),
      button("Open it", () => openText(text.value, format.value || undefined), "primary"),
    ),
    field("Or choose a file, or drop one anywhere", file),
    choices,
    aside("It stays in your browser: this page sends nothing anywhere."),
  );
  const samples = card(
    "Samples",
    row(...Object.entries(SAMPLES).map(([name, sample]) => button(name, () => openText(sample)))),
  );
  const intro = element(
    "p",
    { className: "intro" },
    "Play and set Light Up, also called Akari, with hints that give their reasons. Watch a flower garden grow. Let three solvers check one another, and your own program.",
  );
  const columns = element(
    "div",
    { className: "columns" },
    own,
    element("div", { className: "stack" }, samples, generatorCard(store)),
  );
  return { title: "Open", node: element("div", {}, intro, columns), update: () => {} };
}

function generatorCard(store: Store): HTMLElement {
  const [rows, columns, grade] = [numberInput(10, 2, MAX_SIDE), numberInput(10, 2, MAX_SIDE), gradeSelect("medium")];
  async function generate(): Promise<void> {
    if (!areValid(rows, columns)) return;
    const wish = {
      rows: rows.valueAsNumber,
      columns: columns.valueAsNumber,
      difficulty: grade.value,
      seed: randomSeed(),
    };
    const board = await work("Generating", "makeBoard", wish);
    if (board) store.open(board);
  }
  return card(
    "A new board",
    row(
      field("Rows", rows),
      field("Columns", columns),
      field("Difficulty", grade),
      button("Generate", generate, "primary"),
    ),
  );
}
