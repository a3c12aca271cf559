"""Light Up as an answer set program, solved by clingo.

`solve` can be imported, and the file is a tool for the command.

bulbs compare 4x4:p --with-json 'python3 light_up_clingo.py' --limit 100
"""

import json
import sys
from collections.abc import Mapping
from typing import Any

import clingo

RULES = """
{ bulb(N) : run(_, N) }.
:- run(R, _), 2 { bulb(N) : run(R, N) }.
lit(N) :- run(R, N), run(R, M), bulb(M).
:- run(_, N), not lit(N).
:- clue(C, K), not K { bulb(N) : side(C, N) } K.
#show bulb/1.
"""
GOALS = {"any": "", "fewest": "#minimize { 1, N : bulb(N); 0 }.", "most": "#maximize { 1, N : bulb(N); 0 }."}


def solve(puzzle: Mapping[str, Any]) -> dict[str, Any]:
    facts = [f"run({r}, {n})." for r, run in enumerate(puzzle["runs"]) for n in run]
    for c, clue in enumerate(puzzle["clues"]):
        facts += [f"clue({c}, {clue['bulbs']})."] + [f"side({c}, {n})." for n in clue["sides"]]

    control = clingo.Control([str(puzzle["limit"] if puzzle["objective"] == "any" else 0), "--warn=none"])
    control.add(RULES + GOALS[puzzle["objective"]] + " ".join(facts))
    control.ground([("base", [])])

    cells = [decision["cell"] for decision in puzzle["decisions"]]
    solutions = []

    def collect(model: clingo.Model) -> None:
        solutions.append([cells[atom.arguments[0].number - 1] for atom in model.symbols(shown=True)])

    result = control.solve(on_model=collect)
    return {"solutions": solutions, "complete": result.exhausted}


if __name__ == "__main__":
    print(json.dumps(solve(json.load(sys.stdin))))
