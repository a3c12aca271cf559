// The steps that can be undone and redone. A step is kept as the stretch of text that it changed, so that a long game
// is small enough to save after every move.

/** Puts `text` in place of so many characters from `start` on. */
export type Patch = [start: number, length: number, text: string];

/** The oldest steps go when the text of all passes this. */
const MOST_CHARACTERS = 100_000;
const CHARACTERS_OF_A_PATCH = 12;

function patchBetween(from: string, to: string): Patch {
  const most = Math.min(from.length, to.length);
  let [start, end] = [0, 0];
  while (start < most && from[start] === to[start]) start++;
  while (start + end < most && from.at(-1 - end) === to.at(-1 - end)) end++;
  return [start, from.length - start - end, to.slice(start, to.length - end)];
}

function patched(text: string, [start, length, replacement]: Patch): string {
  return text.slice(0, start) + replacement + text.slice(start + length);
}

export class History {
  constructor(
    readonly past: Patch[] = [],
    readonly future: Patch[] = [],
  ) {}

  /** A step that `continues` the last, as in one stroke of a drag, is undone with it. */
  record(before: string, after: string, continues: boolean): void {
    const last = continues ? this.past.pop() : undefined;
    this.past.push(patchBetween(after, last ? patched(before, last) : before));
    this.future.length = 0;
    let characters = 0;
    const tooOld = this.past.findLastIndex(
      ([, , text]) => (characters += CHARACTERS_OF_A_PATCH + text.length) > MOST_CHARACTERS,
    );
    this.past.splice(0, tooOld + 1);
  }

  undo(text: string): string {
    return move(text, this.past, this.future);
  }

  redo(text: string): string {
    return move(text, this.future, this.past);
  }
}

function move(text: string, from: Patch[], to: Patch[]): string {
  const patch = from.pop();
  if (!patch) return text;
  const moved = patched(text, patch);
  to.push(patchBetween(moved, text));
  return moved;
}
