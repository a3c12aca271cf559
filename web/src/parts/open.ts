// Open: paste, drop, pick or generate a puzzle.

import { isDrawable, MAX_SIDE, sizeOf } from "../state/cells";
import { NO_DOSES, textOf } from "../state/content";
import { fragmentIn, openFragment } from "../state/link";
import { SAMPLES } from "../state/samples";
import type { PartName, Store } from "../state/store";
import { areValid, field, gradeSelect, numberInput, select } from "../ui/controls";
import { aside, button, card, element, row } from "../ui/dom";
import { messageOf, notice, showError, showNotice } from "../ui/notice";
import { randomSeed, work } from "../work/activity";
import type { Reading } from "../work/protocol";
import type { Part } from "./part";
import { recentCard } from "./recent";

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

  function choose({ puzzles, together, whole, messages }: Reading, index: number, part?: PartName): void {
    const chosen = puzzles[index];
    if (!chosen) return;
    const texts = () => puzzles.map(({ record }) => textOf({ puzzle: record, placement: NO_DOSES }));
    const isKept = whole && puzzles.every(({ record }) => isDrawable(record));
    const file = together && puzzles.length > 1 ? (isKept ? texts() : []) : undefined;
    try {
      store.open(chosen.record, { part, notes: { file } });
      if (messages.length > 0 && !notice.hasChildNodes()) showNotice("Opened, with remarks", messages);
    } catch (error) {
      showError(error);
    }
  }

  async function openBytes(bytes: Uint8Array, chosenFormat?: string): Promise<void> {
    const reading = await work("Reading", "read", { bytes, format: chosenFormat });
    if (!reading) return;
    const { puzzles, messages } = reading;
    format.value = "";
    choices.replaceChildren();
    if (puzzles.length === 0) {
      store.visit("open");
      return showNotice("That is no puzzle that bulbs can read", messages);
    }
    if (puzzles.length === 1) return choose(reading, 0);
    const offers = puzzles.map(({ line, record }, index) =>
      button(`Line ${line}: ${sizeOf(record).join("x")}`, () => choose(reading, index)),
    );
    choices.append(aside(`There are ${puzzles.length} puzzles. Choose one:`), ...offers);
    choose(reading, 0, "open");
  }

  function openLink(fragment: string): void {
    try {
      openFragment(store, fragment.replace(/^#open/, "#"));
      format.value = "";
    } catch (error) {
      showNotice("That link holds no puzzle", [messageOf(error)]);
    }
  }

  function openPasted(): void {
    const fragment = fragmentIn(text.value);
    if (fragment) openLink(fragment);
    else void openText(text.value, format.value || undefined);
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
    row(field("Format", format), button("Open it", openPasted, "primary")),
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
  const recent = recentCard(store);
  const columns = element(
    "div",
    { className: "columns" },
    element("div", { className: "stack" }, recent.node, samples, generatorCard(store)),
    own,
  );
  return { title: "Open", node: element("div", {}, intro, columns), update: recent.update };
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
