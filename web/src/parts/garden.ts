// Garden: draw the ground, place doses, and watch them spread.

import { among, sizeOf } from "../state/cells";
import { NO_DOSES } from "../state/content";
import type { Store } from "../state/store";
import { Tools, UndoButtons } from "../ui/controls";
import { aside, button, card, element, liveRegion, row, sentence, workbench } from "../ui/dom";
import { gardenLook, GROUNDS } from "../ui/garden-look";
import { Grid } from "../ui/grid";
import { legend } from "../ui/legend";
import { messageOf } from "../ui/notice";
import { isWorking, quick, work } from "../work/activity";
import type { Arrival, Cell, Outcome } from "../work/protocol";
import { Clock } from "./clock";
import { doseFields, newGardenCard } from "./garden-shape";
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
  const [history, doses] = [new UndoButtons(store), doseFields(store)];
  const [score, remark] = [liveRegion("Flowers"), element("div")];
  let arrivals: Arrival[] = [];
  /** The search for the optimum of the garden with this bare text. One that was cancelled ends with no outcome. */
  let best: { bare: string; search?: Promise<void>; outcome?: Outcome } | undefined;

  function without(...cells: Cell[]): Record<Colour, Cell[]> {
    const isAmong = among(cells);
    const others = (doses: readonly Cell[]) => doses.filter((dose) => !isAmong(dose));
    return { green: others(store.placement.green), red: others(store.placement.red) };
  }

  const dose = (colour: Colour) => (cell: Cell) => {
    const [{ garden, placement }, rest] = [store, without(cell)];
    if (rest[colour].length < placement[colour].length) store.change({ placement: rest });
    else if (garden.grid[cell[0] - 1]?.[cell[1] - 1] !== GROUNDS.indexOf("site"))
      remark.replaceChildren(aside("A dose goes on a site, which has a ring."));
    else if (rest[colour].length >= garden[colour])
      remark.replaceChildren(aside(`No ${colour} dose is left. Press one to take it back.`));
    else store.change({ placement: { ...rest, [colour]: [...rest[colour], cell] } });
  };

  /** Says whether any cell had another ground. */
  function lay(cells: Cell[], continues = false): boolean {
    const { garden } = store;
    const ground = GROUNDS.indexOf(tools.chosen as Ground);
    const changed = cells.filter(([row, column]) => garden.grid[row - 1]?.[column - 1] !== ground);
    if (changed.length === 0) return false;
    const isChanged = among(changed);
    const grid = garden.grid.map((line, row) =>
      line.map((before, column) => (isChanged([row + 1, column + 1]) ? ground : before)),
    );
    store.change({ puzzle: { ...garden, grid }, placement: without(...changed) }, continues);
    return true;
  }

  const colour = () => (tools.chosen === "green" || tools.chosen === "red" ? tools.chosen : undefined);
  function press(cell: Cell): void {
    const chosen = colour();
    if (chosen) dose(chosen)(cell);
    else lay([cell]);
  }
  const keys = { g: dose("green"), r: dose("red") };
  const grid = new Grid("Garden", { press, paint: lay, keys }, { startsWhole: true });
  tools.onChoice = () => (grid.isPainted = colour() === undefined);
  const clock = new Clock(() => {
    const { garden, placement } = store;
    grid.draw(sizeOf(garden), gardenLook(garden, placement, arrivals, clock.second));
  });

  function showScore(): void {
    const [{ garden, placement }, outcome] = [store, best?.outcome];
    const figure = (value: string, meaning: string) => element("p", {}, element("b", {}, value), ` ${meaning}`);
    const flowers = arrivals.filter(({ bloom }) => bloom === "flower").length;
    const most =
      outcome?.status === "unknown"
        ? `${outcome.flowers ?? 0} to ${outcome.bound ?? "?"}`
        : `${outcome?.flowers ?? "?"}`;
    score.replaceChildren(
      element("div", { className: "score" }, figure(`${flowers}`, "your flowers"), figure(most, "the optimum")),
      remark,
      aside(
        `Placed: ${placement.green.length} of ${garden.green} green, ${placement.red.length} of ${garden.red} red. A placement must use them all.`,
      ),
    );
  }

  function startSearch(): Promise<void> {
    const own: NonNullable<typeof best> = { bare: store.sheet.bare };
    best = own;
    own.search = work("Finding the optimum", "solve", { puzzle: store.garden }).then((outcome) => {
      [own.outcome, own.search] = [outcome, undefined];
      if (best !== own) return;
      if (outcome) showScore();
      else if (store.part !== "garden") best = undefined;
    });
    return own.search;
  }

  async function placeBest(): Promise<void> {
    if (!best?.outcome) await (best?.search ?? startSearch());
    const { green, red, status } = (best?.bare === store.sheet.bare ? best.outcome : undefined) ?? {};
    if (!green || !red) return;
    store.change({ placement: { green, red } });
    if (status === "unknown") remark.replaceChildren(aside("Time ran out, so this is only the best placement found."));
  }

  async function grow(): Promise<void> {
    const { garden, placement } = store;
    const { text, bare } = store.sheet;
    let fault: string | undefined;
    const grown = await quick
      .ask("spread", { puzzle: garden, ...placement })
      .catch((error: unknown) => void (fault = messageOf(error)));
    if (text !== store.sheet.text) return;
    arrivals = grown ?? [];
    clock.reset(arrivals.reduce((last, { second }) => Math.max(last, second), 0));
    if (best?.bare !== bare) best = undefined;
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
  const showBest = button("Show an optimum", placeBest, "primary");
  const takeBack = button("Take doses back", () => store.change({ placement: NO_DOSES }));
  const rules = aside(
    "Doses spread over land, one cell a second. Where green and red arrive in the same second, a flower grows and passes nothing on. With Site, Lake or Land chosen, dragging paints.",
  );
  const node = workbench(
    grid.node,
    card("Grow the most flowers", row(tools.node), row(history.node, showBest), clock.node, score),
    card("This garden", key, rules, doses.node, row(takeBack)),
    newGardenCard(store),
  );
  function update(): void {
    history.update();
    doses.update();
    remark.replaceChildren();
    void grow();
  }
  return { title: "Garden", node, update };
}
