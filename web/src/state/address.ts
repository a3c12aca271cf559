// Keeps the browser's address on the open puzzle. Each puzzle gets an entry of its own, so Back goes to the last one.

import { openFragment } from "./link";
import { type Origin, type PartName, showsPuzzle, type Store } from "./store";

/** Safari refuses more than a few changes a second. */
const RETRY_MILLISECONDS = 2000;

interface Entry {
  /** Which sheet the address was written from, and when. */
  origin: Origin;
  fragment: string;
}

export class Address {
  #store: Store;
  /** How the puzzle of the current entry was last on show. Back leads there, and not to the part Open. */
  #lastShown: Entry | undefined;
  #isFollowing = false;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Opens what the address holds. Throws if it is damaged. */
  follow(): void {
    this.#lastShown = undefined;
    this.#isFollowing = true;
    try {
      const origin = history.state as Origin | null;
      openFragment(this.#store, location.hash, origin ?? undefined);
      if (origin && this.#store.shelf.has(this.#store.sheet)) this.#lastShown ??= this.#entry(this.#store.partOfPuzzle);
    } finally {
      this.#isFollowing = false;
    }
  }

  write(isAnother: boolean): void {
    const { part } = this.#store;
    try {
      if (isAnother && !this.#isFollowing && this.#lastShown) {
        history.replaceState(this.#lastShown.origin, "", this.#lastShown.fragment);
        history.pushState(null, "");
        this.#lastShown = undefined;
      }
      if (showsPuzzle(part)) this.#lastShown = this.#entry(part);
      const { origin, fragment } = this.#entry(part);
      history.replaceState(origin, "", fragment);
    } catch {
      setTimeout(() => this.write(isAnother), RETRY_MILLISECONDS);
    }
  }

  #entry(part: PartName): Entry {
    const { id, used, text } = this.#store.sheet;
    return { origin: { id, used }, fragment: `#${part}/${text}` };
  }
}
