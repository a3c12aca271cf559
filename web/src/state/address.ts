// Keeps the browser's address on the open puzzle. Each puzzle gets an entry of its own, so Back goes to the last one.

import { openFragment } from "./link";
import { showsPuzzle, type Store } from "./store";

/** Safari refuses more than a few changes a second. */
const RETRY_MILLISECONDS = 2000;

interface Entry {
  id: string;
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
      openFragment(this.#store, location.hash, typeof history.state === "string" ? history.state : undefined);
    } finally {
      this.#isFollowing = false;
    }
  }

  write(isAnother: boolean): void {
    const { part, sheet } = this.#store;
    const entry = { id: sheet.id, fragment: `#${part}/${sheet.text}` };
    try {
      if (isAnother && !this.#isFollowing && this.#lastShown) {
        history.replaceState(this.#lastShown.id, "", this.#lastShown.fragment);
        history.pushState(entry.id, "", entry.fragment);
        this.#lastShown = undefined;
      } else history.replaceState(entry.id, "", entry.fragment);
      if (showsPuzzle(part)) this.#lastShown = entry;
    } catch {
      setTimeout(() => this.write(isAnother), RETRY_MILLISECONDS);
    }
  }
}
