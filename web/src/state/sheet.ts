// A sheet is one puzzle with all that its user has done to it.

import { bareText, type Content, contentOf, textOf } from "./content";
import { History, type Patch } from "./history";

/** What is kept with a puzzle, and is not undone. */
export interface Notes {
  title: string;
  /** The setter's choice, if there was one. */
  symmetry?: string;
  /** The text of each board of the judge's file that it came from, if that had several. None, if it is too large. */
  file?: string[];
}

/** Version 1 of what the browser stores. Later releases must open it, and tests/stored has a copy. */
interface Saved extends Notes {
  version: 1;
  text: string;
  past: Patch[];
  future: Patch[];
  draft: boolean;
  copyOf?: string;
  used: number;
}

export class Sheet {
  history = new History();
  notes: Notes = { title: "" };
  /** A draft is the user's own puzzle. Any other is copied before it is reshaped. */
  isDraft = false;
  /** The id of the sheet that a draft was copied from. */
  copyOf?: string;
  /** When it was last on show, in milliseconds. */
  used = 0;
  text: string;
  bare: string;

  constructor(
    public content: Content,
    readonly id = Math.random().toString(36).slice(2),
  ) {
    this.text = textOf(content);
    this.bare = bareText(content);
  }

  /** Gives `undefined` for a later version's sheet, or a damaged one. */
  static fromJson(json: string, id?: string): Sheet | undefined {
    try {
      const { version, text, past, future, draft, copyOf, used, title, symmetry, file } = JSON.parse(json) as Saved;
      if (version !== 1 || typeof title !== "string") return undefined;
      const sheet = new Sheet(contentOf(text), id);
      sheet.history = new History([...past], [...future]);
      sheet.notes = { title, symmetry, file };
      sheet.isDraft = draft;
      sheet.copyOf = copyOf;
      sheet.used = used;
      return sheet;
    } catch {
      return undefined;
    }
  }

  toJson(): string {
    const { past, future } = this.history;
    const saved: Saved = {
      version: 1,
      text: this.text,
      past,
      future,
      draft: this.isDraft,
      copyOf: this.copyOf,
      used: this.used,
      ...this.notes,
    };
    return JSON.stringify(saved);
  }

  get hasMarks(): boolean {
    return this.text !== this.bare;
  }

  /** Whether to lose it would be to lose any work. */
  get hasWork(): boolean {
    const { past, future } = this.history;
    return this.hasMarks || past.length + future.length > 0 || this.notes.title !== "";
  }

  asDraft(): Sheet {
    const draft = new Sheet(this.content);
    draft.history = new History([...this.history.past], [...this.history.future]);
    draft.copyOf = this.id;
    draft.notes = { ...this.notes, file: undefined };
    draft.isDraft = true;
    return draft;
  }

  change(content: Content, continues = false): void {
    const before = this.text;
    this.#show(content);
    if (this.text !== before) this.history.record(before, this.text, continues);
  }

  undo(): void {
    this.#show(contentOf(this.history.undo(this.text)));
  }

  redo(): void {
    this.#show(contentOf(this.history.redo(this.text)));
  }

  #show(content: Content): void {
    this.content = content;
    this.text = textOf(content);
    this.bare = bareText(content);
  }
}
