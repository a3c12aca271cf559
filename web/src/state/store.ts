// The open board and the open garden, each on its sheet. Every part draws itself from here, and every change is saved.

import type { Board, Garden, Placement, Puzzle } from "../work/protocol";
import { requireDrawable } from "./cells";
import { bareText, type Content, NO_DOSES, textOf } from "./content";
import { type Notes, Sheet } from "./sheet";
import type { Shelf } from "./shelf";

export const PARTS = ["open", "play", "set", "garden", "compare"] as const;
export type PartName = (typeof PARTS)[number];

type Kind = Puzzle["puzzle"];

export interface Opening {
  part?: PartName;
  placement?: Placement;
  notes?: Partial<Notes>;
  origin?: Origin;
}

/** The sheet that an entry of the browser's history was written from, as it then was. */
export type Origin = Pick<Sheet, "id" | "used">;

export class Store {
  /** `isAnother` says that another puzzle has come on show. */
  onChange: (isAnother: boolean) => void = () => {};
  /** Called when what was opened has other marks than its saved sheet, which has kept its own. */
  onOtherMarks: (take: () => void) => void = () => {};
  part: PartName = "open";
  #open: Record<Kind, Sheet>;
  /** That of the puzzle which was last opened or looked at. */
  #kind: Kind = "light-up";

  /** The samples stand in for a kind of puzzle of which the shelf has none. */
  constructor(
    readonly shelf: Shelf,
    samples: [Board, Garden],
  ) {
    const latest = (puzzle: Puzzle) =>
      shelf.sheets.find((sheet) => kindOf(sheet) === puzzle.puzzle) ?? new Sheet({ puzzle, placement: NO_DOSES });
    this.#open = { "light-up": latest(samples[0]), garden: latest(samples[1]) };
    const [last] = shelf.sheets;
    if (last) this.#kind = kindOf(last);
    shelf.onNews = (sheet) => this.#adopt(sheet);
  }

  get sheet(): Sheet {
    return this.#open[this.#kind];
  }

  get puzzle(): Puzzle {
    return this.sheet.content.puzzle;
  }

  get board(): Board {
    return this.#open["light-up"].content.puzzle as Board;
  }

  get garden(): Garden {
    return this.#open.garden.content.puzzle as Garden;
  }

  get placement(): Placement {
    return this.#open.garden.content.placement;
  }

  /** The part in which the open puzzle is seen. */
  get partOfPuzzle(): PartName {
    return this.#kind === "garden" ? "garden" : this.part === "set" ? "set" : "play";
  }

  /** Takes up the puzzle's saved sheet, or starts one. */
  open(puzzle: Puzzle, { part, placement = NO_DOSES, notes, origin }: Opening = {}): void {
    requireDrawable(puzzle);
    const content = { puzzle, placement };
    const own = this.shelf.find(origin?.id);
    if (own && origin) {
      // The sheet has gone on since, unless the browser could not save it.
      if (origin.used > own.used) own.change(content);
      return this.openSheet(own, part);
    }
    const [text, bare] = [textOf(content), bareText(content)];
    const sheet = this.shelf.sheets.find((sheet) => sheet.bare === bare) ?? new Sheet(content);
    const bringsMarks = text !== bare && text !== sheet.text;
    const clashes = bringsMarks && (sheet.hasMarks || sheet.history.future.length > 0);
    if (bringsMarks && !clashes) sheet.change(content);
    Object.assign(sheet.notes, notes);
    this.openSheet(sheet, part);
    if (clashes) this.onOtherMarks(() => this.sheet.id === sheet.id && this.change(content));
  }

  /** Starts a puzzle of the user's own. */
  draft(puzzle: Puzzle, part: PartName, notes?: Partial<Notes>): void {
    const sheet = new Sheet({ puzzle, placement: NO_DOSES });
    sheet.isDraft = true;
    Object.assign(sheet.notes, notes);
    this.openSheet(sheet, part);
  }

  openSheet(sheet: Sheet, part?: PartName): void {
    const before = this.sheet;
    this.#kind = kindOf(sheet);
    this.#open[this.#kind] = sheet;
    this.shelf.save(sheet);
    this.#show(part ?? (this.#kind === "garden" ? "garden" : "play"), before);
  }

  visit(part: PartName): void {
    this.#show(part, this.sheet);
  }

  /** One step of the open puzzle's history, unless it `continues` the last. */
  change({ puzzle = this.puzzle, placement = NO_DOSES }: Partial<Content>, continues = false): void {
    this.#step((sheet) => sheet.change({ puzzle, placement }, continues));
    this.visit(this.part);
  }

  note(notes: Partial<Notes>): void {
    Object.assign(this.sheet.notes, notes);
    this.shelf.save(this.sheet);
  }

  /** It turns to the puzzle, so that nothing is undone out of sight. */
  undo(): void {
    this.sheet.undo();
    this.#leaveUndoneDraft();
    this.visit(this.partOfPuzzle);
  }

  redo(): void {
    this.#step((sheet) => sheet.redo());
    this.visit(this.partOfPuzzle);
  }

  /** A step that reshapes a puzzle as it was opened is taken on a draft. The original stays on the shelf, with its marks. */
  #step(take: (sheet: Sheet) => void): void {
    const draft = this.sheet.isDraft ? this.sheet : this.sheet.asDraft();
    take(draft);
    if (draft.bare !== this.sheet.bare) this.#open[this.#kind] = draft;
    else if (draft !== this.sheet) take(this.sheet);
  }

  /** A draft that is undone to where it was copied is its original again. */
  #leaveUndoneDraft(): void {
    const draft = this.sheet;
    const original = this.shelf.find(draft.copyOf);
    if (original?.text !== draft.text) return;
    original.history = draft.history;
    original.notes = { ...draft.notes, file: original.notes.file };
    this.shelf.forget(draft);
    this.#open[this.#kind] = original;
  }

  #show(part: PartName, before: Sheet): void {
    this.part = part;
    if (showsPuzzle(part)) {
      this.#kind = part === "garden" ? "garden" : "light-up";
      this.shelf.save(this.sheet);
    }
    this.onChange(this.sheet.id !== before.id);
  }

  /** Follows another tab that has the same sheet open. It must not save, or the two would answer each other for ever. */
  #adopt(sheet: Sheet): void {
    const known = this.#open[kindOf(sheet)];
    if (known.id !== sheet.id) return;
    if (sheet.text === known.text) sheet.content = known.content;
    this.#open[kindOf(sheet)] = sheet;
    const isSeen = showsPuzzle(this.part) ? sheet.text !== known.text : sheet.bare !== known.bare;
    if (sheet === this.sheet && isSeen) this.onChange(false);
  }
}

export function showsPuzzle(part: PartName): boolean {
  return part !== "open" && part !== "compare";
}

function kindOf(sheet: Sheet): Kind {
  return sheet.content.puzzle.puzzle;
}
