// Builds elements. Text is only ever added as text.

type Child = Node | string;

export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label: string, press: () => unknown, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick: () => void press() }, label);
}

export function row(...children: Child[]): HTMLElement {
  return element("div", { className: "row" }, ...children);
}

export function card(title: string, ...children: Child[]): HTMLElement {
  return element("section", { className: "card" }, element("h2", {}, title), ...children);
}

export function aside(text: string): HTMLElement {
  return element("p", { className: "aside" }, text);
}

/** A place whose changes a screen reader reads out. */
export function liveRegion(name: string): HTMLElement {
  return element("div", { role: "status", ariaLabel: name, className: "live" });
}

/** A message of the library as a sentence. A cell's name keeps its case. */
export function sentence(text: string): string {
  const start = /^r\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
  return /[.!?]$/.test(start) ? start : `${start}.`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A grid, and beside or below it the cards that go with it. The first card stays in view with the grid. */
export function workbench(grid: HTMLElement, first: HTMLElement, ...others: HTMLElement[]): HTMLElement {
  first.classList.add("dock");
  return element("div", { className: "workbench" }, grid, element("div", { className: "stack" }, first, ...others));
}
