// Garden: draw the ground, place doses, and watch them spread.

import { nameOf, sizeOf } from "../state/cells";
import { NO_DOSES, type Store } from "../state/store";
import { History, Tools } from "../ui/controls";
import { aside, button, card, element, liveRegion, row, sentence } from "../ui/dom";
import { gardenLook, GROUNDS } from "../ui/garden-look";
import { Grid } from "../ui/grid";
import { legend } from "../ui/legend";
import { messageOf } from "../ui/notice";
import { isWorking, quick, work } from "../work/activity";
import type { Arrival, Cell, Garden, Outcome } from "../work/protocol";
import { Clock } from "./clock";
import { shapeCard } from "./garden-shape";
import type { Part } from "./part";

type Colour = "green" | "red";
type Ground = (typeof GROUNDS)[number];

export function gardenPart(store: Store): Part {
  const tools = new Tools<Colour | Ground>("Place", [
    ["green", "Green"],
    ["red", "Red"],
    ["site", "Site"],
    ["lake", "Lake"],
    ["land", "Land"],
  ]);
  const [history, shape, score, remark] = [
    new History(store),
    shapeCard(store),
    liveRegion("Flowers"),
    liveRegion("Remark"),
  ];
  let arrivals: Arrival[] = [];
  /** The search for the optimum of one garden. One that was cancelled ends with no outcome. */
  let best: { garden: Garden; search?: Promise<void>; outcome?: Outcome } | undefined;

  function without(cell: Cell): Record<Colour, Cell[]> {
    const others = (doses: readonly Cell[]) => doses.filter((dose) => nameOf(dose) !== nameOf(cell));
    return { green: others(store.state.placement.green), red: others(store.state.placement.red) };
  }

  const dose = (colour: Colour) => (cell: Cell) => {
    const [{ garden, placement }, rest] = [store.state, without(cell)];
    if (rest[colour].length < placement[colour].length) store.change({ placement: rest });
    else if (garden.grid[cell[0] - 1]?.[cell[1] - 1] !== GROUNDS.indexOf("site"))
      remark.replaceChildren(aside("A dose goes on a site, which has a ring."));
    else if (rest[colour].length >= garden[colour])
      remark.replaceChildren(aside(`No ${colour} dose is left. Press one to take it back.`));
    else store.change({ placement: { ...rest, [colour]: [...rest[colour], cell] } });
  };

  function lay(ground: Ground, cell: Cell): void {
    const { garden } = store.state;
    const grid = garden.grid.map((cells, row) =>
      row === cell[0] - 1 ? cells.with(cell[1] - 1, GROUNDS.indexOf(ground)) : cells,
    );
    store.change({ garden: { ...garden, grid }, placement: without(cell) });
  }

  const press = (cell: Cell) =>
    tools.chosen === "green" || tools.chosen === "red" ? dose(tools.chosen)(cell) : lay(tools.chosen, cell);
  const grid = new Grid("Garden", { press, keys: { g: dose("green"), r: dose("red") } });
  const clock = new Clock(() => {
    const { garden, placement } = store.state;
    grid.draw(sizeOf(garden), gardenLook(garden, placement, arrivals, clock.second));
  });

  function showScore(): void {
    const [{ garden, placement }, outcome] = [store.state, best?.outcome];
    const figure = (value: string, meaning: string) => element("p", {}, element("b", {}, value), ` ${meaning}`);
    const flowers = arrivals.filter(({ bloom }) => bloom === "flower").length;
    const most =
      outcome?.status === "unknown"
        ? `${outcome.flowers ?? 0} to ${outcome.bound ?? "?"}`
        : `${outcome?.flowers ?? "?"}`;
    score.replaceChildren(
      element("div", { className: "score" }, figure(`${flowers}`, "your flowers"), figure(most, "the optimum")),
      aside(
        `Placed: ${placement.green.length} of ${garden.green} green, ${placement.red.length} of ${garden.red} red. A placement must use them all.`,
      ),
    );
  }

  function startSearch(): Promise<void> {
    const own: NonNullable<typeof best> = { garden: store.state.garden };
    best = own;
    own.search = work("Finding the optimum", "solve", { puzzle: own.garden }).then((outcome) => {
      [own.outcome, own.search] = [outcome, undefined];
      if (best !== own) return;
      if (outcome) showScore();
      else if (store.part !== "garden") best = undefined;
    });
    return own.search;
  }

  async function placeBest(): Promise<void> {
    if (!best?.outcome) await (best?.search ?? startSearch());
    const { green, red, status } = (best?.garden === store.state.garden ? best.outcome : undefined) ?? {};
    if (!green || !red) return;
    store.change({ placement: { green, red } });
    if (status === "unknown") remark.replaceChildren(aside("Time ran out, so this is only the best placement found."));
  }

  async function grow(): Promise<void> {
    const { state } = store;
    let fault: string | undefined;
    const grown = await quick
      .ask("spread", { puzzle: state.garden, ...state.placement })
      .catch((error: unknown) => void (fault = messageOf(error)));
    if (state !== store.state) return;
    arrivals = grown ?? [];
    clock.reset(arrivals.reduce((last, { second }) => Math.max(last, second), 0));
    if (best?.garden !== state.garden) best = undefined;
    if (fault !== undefined) return score.replaceChildren(element("p", {}, sentence(fault)));
    showScore();
    // Nobody asked for this search, so it must not take the place of work that was asked for.
    if (!best && !isWorking() && store.part === "garden") void startSearch();
  }

  const key = legend(
    ["site", "", "site"],
    ["lake", "", "lake"],
    ["land green", "", "green"],
    ["land red", "", "red"],
    ["land flower", "", "flower"],
  );
  const buttons = row(
    button("Show an optimum", placeBest, "primary"),
    button("Take doses back", () => store.change({ placement: NO_DOSES })),
  );
  const rules = aside(
    "Doses spread over land, one cell a second. Where green and red arrive in the same second, a flower grows and passes nothing on.",
  );
  const panel = element(
    "div",
    { className: "stack" },
    card("Grow the most flowers", row(tools.node, history.node), remark, clock.node, score, buttons, key, rules),
    shape.node,
  );
  function update(): void {
    history.update();
    shape.update();
    remark.replaceChildren();
    void grow();
  }
  return { title: "Garden", node: element("div", { className: "workbench" }, grid.node, panel), update };
}
