// Compare: the engines and models on the open puzzle.

import { sizeOf } from "../state/cells";
import type { Store } from "../state/store";
import { areValid, field, numberInput, select } from "../ui/controls";
import { aside, button, card, element, liveRegion, row } from "../ui/dom";
import { showError } from "../ui/notice";
import { cancelWork, quick, work } from "../work/activity";
import type { Result } from "../work/protocol";
import { judgeCard } from "./judge";
import type { Part } from "./part";
import { showReport, showResults } from "./results";

const ENGINES = {
  native: "A search written for the puzzle",
  sat: "Clauses for a SAT solver",
  ilp: "An integer linear program",
};

function checkbox(name: string, title: string, checked: boolean): HTMLElement {
  return element(
    "label",
    { className: "check", title },
    element("input", { type: "checkbox", value: name, checked }),
    name,
  );
}

export function comparePart(store: Store): Part {
  const [subject, results, judge] = [aside(""), liveRegion("Results"), judgeCard(store)];
  const engines = element(
    "fieldset",
    {},
    element("legend", {}, "Engines"),
    ...Object.entries(ENGINES).map(([name, about]) => checkbox(name, about, true)),
  );
  const models = element("fieldset");
  const [objective, seconds] = [
    select({ any: "Any solution", fewest: "Fewest bulbs", most: "Most bulbs" }),
    numberInput(10, 1, 3600),
  ];
  const objectiveField = field("Objective", objective);

  /** It stands for the comparison that is running. */
  let question: symbol | undefined;

  async function run(): Promise<void> {
    if (!areValid(seconds)) return;
    const { puzzle } = store;
    const contenders = [engines, models]
      .flatMap((set) => [...set.querySelectorAll("input")])
      .filter((box) => box.checked)
      .map((box) => box.value);
    results.replaceChildren();
    const race = {
      puzzle,
      contenders,
      objective: puzzle.puzzle === "garden" ? "any" : objective.value,
      seconds: seconds.valueAsNumber,
    };
    const own = (question = Symbol());
    const finished: Result[] = [];
    const report = await work("Comparing", "compare", race, (result) => {
      finished.push(result);
      results.replaceChildren(...showResults(finished, "Still comparing"));
    });
    if (question !== own) return;
    question = undefined;
    if (report) results.replaceChildren(...showReport(report));
    else if (finished.length > 0) results.replaceChildren(...showResults(finished, "Stopped, with no verdict"));
  }

  /** Results answer one question, and go when any part of it changes. */
  function dropResults(): void {
    if (question) cancelWork();
    question = undefined;
    results.replaceChildren();
  }

  let listedFor: string | undefined;
  async function listModels(): Promise<void> {
    const { puzzle } = store;
    if (listedFor === puzzle.puzzle) return;
    models.replaceChildren();
    const boxes = (await quick.ask("models", { puzzle })).map(({ name, description }) =>
      checkbox(name, description, false),
    );
    models.replaceChildren(element("legend", {}, "Models: other ways to state it to sat or ilp"), ...boxes);
    listedFor = puzzle.puzzle;
  }

  function update(): void {
    const isGarden = store.puzzle.puzzle === "garden";
    subject.textContent = `The open puzzle is a ${sizeOf(store.puzzle).join("x")} ${isGarden ? "garden" : "board"}.`;
    objectiveField.hidden = isGarden;
    dropResults();
    judge.update();
    listModels().catch(showError);
  }

  const race = card(
    "Race the solvers",
    subject,
    engines,
    models,
    row(objectiveField, field("Seconds each", seconds), button("Run", run, "primary")),
    results,
  );
  race.oninput = dropResults;
  return { title: "Compare", node: element("div", { className: "columns wide-first" }, race, judge.node), update };
}
