// A comparison's report as a table.

import { aside, counted, element, sentence } from "../ui/dom";
import type { Report, Result } from "../work/protocol";

const VERDICTS = {
  agree: ["They agree", "good"],
  disagree: ["They disagree", "bad"],
  undecided: ["Undecided", "doubt"],
} as const;

function answerOf({ status, bulbs, flowers, reason }: Result): string {
  if (status === "solved") return bulbs ? counted(bulbs.length, "bulb") : counted(flowers ?? 0, "flower");
  return status === "unsolvable" ? "no solution" : `${status}: ${reason ?? ""}`;
}

function timeOf({ seconds }: Result): string {
  return seconds < 1 ? `${(seconds * 1000).toFixed(1)}\u00a0ms` : `${seconds.toFixed(2)}\u00a0s`;
}

function line(result: Result): HTMLElement {
  const by = [result.model === result.contender ? undefined : result.model, result.solver].filter(Boolean).join(", ");
  const size = result.variables === undefined ? "" : `${result.variables} × ${result.constraints ?? 0}`;
  const name = element("th", { scope: "row" }, element("span", {}, result.contender), element("small", {}, by));
  return element("tr", {}, name, ...[answerOf(result), timeOf(result), size].map((text) => element("td", {}, text)));
}

function table(results: readonly Result[]): HTMLElement {
  const headings = ["Contender", "Answer", "Time", "Size"].map((text) => element("th", { scope: "col" }, text));
  const head = element("thead", {}, element("tr", {}, ...headings));
  return element("table", {}, head, element("tbody", {}, ...results.map(line)));
}

/** Results that have not been set against each other. */
export function showResults(results: readonly Result[], remark: string): HTMLElement[] {
  return [aside(remark), table(results)];
}

export function showReport({ verdict, results, disagreements, notes }: Report): HTMLElement[] {
  if (results.length === 1 && verdict !== "disagree")
    return showResults(results, "Only one contender ran, so nothing was compared.");
  const [title, tone] = VERDICTS[verdict];
  return [
    element("p", { className: `verdict ${tone}` }, title),
    ...disagreements.map((cause) => element("p", {}, sentence(cause))),
    table(results),
    aside("A size is variables × constraints. Different solutions agree; solvability and any optimum must match."),
    ...notes.map((note) => aside(sentence(note))),
  ];
}
