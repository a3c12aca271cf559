// The size and the doses of a garden, and new gardens.

import { MAX_SIDE, sizeOf } from "../state/cells";
import type { Store } from "../state/store";
import { areValid, field, numberInput } from "../ui/controls";
import { button, card, row } from "../ui/dom";
import { randomSeed, work } from "../work/activity";

const MAX_SITES = 64;

export function shapeCard(store: Store): { node: HTMLElement; update: () => void } {
  const [green, red, sites] = [
    numberInput(1, 1, MAX_SITES),
    numberInput(1, 1, MAX_SITES),
    numberInput(10, 2, MAX_SITES),
  ];
  const [rows, columns] = [numberInput(1, 1, MAX_SIDE), numberInput(1, 1, MAX_SIDE)];
  const doses = () => ({ green: green.valueAsNumber, red: red.valueAsNumber });

  green.onchange = red.onchange = () => {
    if (!areValid(green, red)) return;
    const { garden, placement } = store.state;
    const kept = { green: placement.green.slice(0, doses().green), red: placement.red.slice(0, doses().red) };
    store.change({ garden: { ...garden, ...doses() }, placement: kept });
  };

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

  function clear(): void {
    if (!areValid(green, red, rows, columns)) return;
    const grid = Array.from({ length: rows.valueAsNumber }, () => Array<number>(columns.valueAsNumber).fill(1));
    store.open({ puzzle: "garden", grid, ...doses() });
  }

  let shownSize = "";
  function update(): void {
    const { garden } = store.state;
    [green.valueAsNumber, red.valueAsNumber] = [garden.green, garden.red];
    // A size that is being typed for the next garden must outlast a change to this one.
    if (shownSize !== sizeOf(garden).join()) [rows.valueAsNumber, columns.valueAsNumber] = sizeOf(garden);
    shownSize = sizeOf(garden).join();
  }

  const node = card(
    "Shape and doses",
    row(field("Green doses", green), field("Red doses", red)),
    row(field("Rows", rows), field("Columns", columns), field("Sites", sites)),
    row(button("Generate", generate), button("Bare land", clear)),
  );
  return { node, update };
}
