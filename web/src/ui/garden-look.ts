// How the cells of a garden look at one second. Green has stripes and red has spots, so that colour is not needed.

import { among, nameOf } from "../state/cells";
import type { Arrival, Cell, Garden, Placement } from "../work/protocol";
import type { Look } from "./grid";

export const GROUNDS = ["lake", "land", "site"] as const;

export function gardenLook(
  garden: Garden,
  placement: Placement,
  arrivals: readonly Arrival[],
  second: number,
): (cell: Cell) => Look {
  const reached = new Map(
    arrivals.filter((arrival) => arrival.second <= second).map((arrival) => [nameOf(arrival.cell), arrival]),
  );
  const [isGreen, isRed] = [among(placement.green), among(placement.red)];
  return (cell) => {
    const ground = GROUNDS[garden.grid[cell[0] - 1]?.[cell[1] - 1] ?? 0] ?? "lake";
    const [dose, arrival] = [isGreen(cell) ? "green" : isRed(cell) ? "red" : undefined, reached.get(nameOf(cell))];
    if (dose) return { classes: ["dose", dose], text: dose === "green" ? "G" : "R", words: [`${dose} dose`] };
    if (!arrival) return { classes: [ground], text: "", words: [ground] };
    return {
      classes: [ground, arrival.bloom],
      text: "",
      words: [ground, `${arrival.bloom} at second ${arrival.second}`],
    };
  };
}
