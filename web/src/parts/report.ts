// A board's analysis in words.

import { nameOf } from "../state/cells";
import { aside, counted, element } from "../ui/dom";
import type { Analysis, Cell } from "../work/protocol";

const CELLS_NAMED = 8;
/** A longer count is given by its number of digits. */
const LONGEST_COUNT = 24;

function named(cells: readonly Cell[]): string {
  const more = cells.length > CELLS_NAMED ? ` and ${cells.length - CELLS_NAMED} more` : "";
  return cells.slice(0, CELLS_NAMED).map(nameOf).join(", ") + more;
}

function solutions({ digits }: Analysis): string {
  if (digits === undefined) return "2 or more; too many to count quickly";
  return digits.length > LONGEST_COUNT ? `a number of ${digits.length} digits` : BigInt(digits).toLocaleString("en");
}

export function describe(analysis: Analysis): HTMLElement[] {
  const { verdict, difficulty, ambiguous, clashing, redundant, complete } = analysis;
  if (verdict === "unknown") return [element("p", { className: "verdict" }, "Not settled in time")];
  const [title, tone, list, cells] = (
    {
      unique: ["Unique", "good", "Spare clues", redundant],
      multiple: ["Several solutions", "doubt", "Loose cells", ambiguous],
      none: ["No solution", "bad", "Clashing clues", clashing],
    } as const
  )[verdict];
  const facts = [
    ["Solutions", solutions(analysis)],
    [list, named(cells) || "none"],
  ];
  const terms = facts.flatMap(([term = "", value = ""]) => [element("dt", {}, term), element("dd", {}, value)]);
  const cutShort = complete
    ? []
    : [aside(`Time ran out after ${counted(cells.length, "cell")}, so there may be more.`)];
  const grade = difficulty ? [" ", element("span", { className: "grade", title: "Its grade" }, difficulty)] : [];
  const heading = element("p", { className: `verdict ${tone}` }, element("span", {}, title), ...grade);
  return [heading, element("dl", {}, ...terms), ...cutShort];
}
