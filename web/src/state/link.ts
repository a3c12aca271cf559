// The page's links: `#PART/TEXT`, with the text of `content`. No server sees a fragment.

import { type Content, contentOf, textOf } from "./content";
import { type Origin, type PartName, PARTS, type Store } from "./store";

export function linkTo(part: PartName, content: Content): string {
  return new URL(`#${part}/${textOf(content)}`, location.href).href;
}

/** The fragment of a text that is one of the page's own links, on any host. */
export function fragmentIn(text: string): string | undefined {
  return new RegExp(`^\\S*(#(${PARTS.join("|")})/\\S*)$`).exec(text.trim())?.[1];
}

/** Throws if it is damaged. An address that the page has written itself has an `origin`. */
export function openFragment(store: Store, fragment: string, origin?: Origin): void {
  const [name, ...rest] = fragment.slice(1).split("/");
  const part = PARTS.find((part) => part === name);
  if (rest.length === 0) return store.visit(part ?? "open");
  const { puzzle, placement } = contentOf(rest.join("/"));
  store.open(puzzle, { part, placement, origin });
}
