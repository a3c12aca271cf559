import { element } from "./dom";

/** Explains looks of cells, each given as its classes, its text and its meaning. */
export function legend(...entries: [classes: string, text: string, meaning: string][]): HTMLElement {
  const item = ([classes, text, meaning]: [string, string, string]) =>
    element("li", {}, element("span", { className: `cell ${classes}`, ariaHidden: "true" }, text), meaning);
  return element("ul", { className: "legend" }, ...entries.map(item));
}
