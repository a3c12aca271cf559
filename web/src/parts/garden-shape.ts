// The doses of the open garden, and new gardens.

import { MAX_SIDE } from "../state/cells";
import type { Store } from "../state/store";
import { areValid, field, numberInput } from "../ui/controls";
import { button, card, row } from "../ui/dom";
import { randomSeed, work } from "../work/activity";

const MAX_SITES = 64;

export function doseFields(store: Store): { node: HTMLElement; update: () => void } {
  const [green, red] = [numberInput(1, 1, MAX_SITES), numberInput(1, 1, MAX_SITES)];

  green.onchange = red.onchange = () => {
    if (!areValid(green, red)) return;
    const puzzle = { ...store.garden, green: green.valueAsNumber, red: red.valueAsNumber };
    const { placement } = store;
    store.change({
      puzzle,
      placement: { green: placement.green.slice(0, puzzle.green), red: placement.red.slice(0, puzzle.red) },
    });
  };

  function update(): void {
    [green.valueAsNumber, red.valueAsNumber] = [store.garden.green, store.garden.red];
  }
  return { node: row(field("Its green doses", green), field("Its red doses", red)), update };
}

/** Nothing here touches the open garden. */
export function newGardenCard(store: Store): HTMLElement {
  const [rows, columns] = [numberInput(12, 1, MAX_SIDE), numberInput(12, 1, MAX_SIDE)];
  const [green, red] = [numberInput(2, 1, MAX_SITES), numberInput(2, 1, MAX_SITES)];
  const sites = numberInput(10, 2, MAX_SITES);
  const doses = () => ({ green: green.valueAsNumber, red: red.valueAsNumber });

  async function generate(): Promise<void> {
    if (!areValid(green, red, rows, columns, sites)) return;
    const wish = {
      rows: rows.valueAsNumber,
      columns: columns.valueAsNumber,
      sites: sites.valueAsNumber,
      seed: randomSeed(),
    };
    const garden = await work("Generating", "makeGarden", { ...wish, ...doses() });
    if (garden) store.open(garden);
  }

  function startBare(): void {
    if (!areValid(green, red, rows, columns)) return;
    const grid = Array.from({ length: rows.valueAsNumber }, () => Array<number>(columns.valueAsNumber).fill(1));
    store.draft({ puzzle: "garden", grid, ...doses() }, "garden");
  }

  return card(
    "A new garden",
    row(field("Rows", rows), field("Columns", columns), field("Sites", sites)),
    row(field("Green doses", green), field("Red doses", red)),
    row(button("Generate", generate), button("Bare land", startBare)),
  );
}
