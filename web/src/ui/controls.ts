// The form controls that several parts share.

import type { Store } from "../state/store";
import { button, element, row } from "./dom";

export function field(label: string, control: HTMLElement): HTMLElement {
  control.ariaLabel = label;
  return element("label", { className: "field" }, element("span", {}, label), control);
}

export function select(options: Record<string, string>, value?: string): HTMLSelectElement {
  const choices = Object.entries(options).map(([key, label]) =>
    element("option", { value: key, selected: key === value }, label),
  );
  return element("select", {}, ...choices);
}

export function gradeSelect(value: string): HTMLSelectElement {
  return select({ any: "Any", easy: "Easy", medium: "Medium", hard: "Hard", expert: "Expert" }, value);
}

export function numberInput(value: number, min: number, max: number): HTMLInputElement {
  return element("input", { type: "number", required: true, min: `${min}`, max: `${max}`, value: `${value}` });
}

/** If one is not, the browser says why beside it. */
export function areValid(...inputs: HTMLInputElement[]): boolean {
  return inputs.every((input) => input.reportValidity());
}

/** Radio buttons that look like one bar. The first starts as the chosen one. */
export class Tools<T extends string> {
  readonly node: HTMLElement;
  chosen: T;
  onChoice: () => void = () => {};

  constructor(name: string, tools: readonly [[T, string], ...[T, string][]]) {
    this.chosen = tools[0][0];
    const radio = (tool: T) =>
      element("input", { type: "radio", name, checked: tool === this.chosen, onchange: () => this.#choose(tool) });
    const labels = tools.map(([tool, label]) => element("label", {}, radio(tool), element("span", {}, label)));
    this.node = element("div", { className: "tools", role: "radiogroup", ariaLabel: name }, ...labels);
  }

  #choose(tool: T): void {
    this.chosen = tool;
    this.onChoice();
  }
}

export class UndoButtons {
  readonly node: HTMLElement;
  readonly update: () => void;

  constructor(store: Store) {
    const [undo, redo] = [button("Undo", () => store.undo()), button("Redo", () => store.redo())];
    this.node = row(undo, redo);
    this.update = () => {
      undo.disabled = store.sheet.history.past.length === 0;
      redo.disabled = store.sheet.history.future.length === 0;
    };
  }
}
