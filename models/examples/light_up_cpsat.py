"""Light Up solved by CP-SAT, from OR-Tools. `solve` can be imported, and the file is a tool for the command.

bulbs compare 4x4:p --with-json 'python3 light_up_cpsat.py' --limit 100
"""

import json
import sys
from collections.abc import Mapping
from typing import Any

from ortools.sat.python import cp_model


def solve(puzzle: Mapping[str, Any]) -> dict[str, Any]:
    runs, decisions = puzzle["runs"], puzzle["decisions"]
    model = cp_model.CpModel()
    bulb = {n: model.new_bool_var(decision["name"]) for n, decision in enumerate(decisions, 1)}

    for run in runs:
        model.add_at_most_one(bulb[n] for n in run)
    for n in bulb:
        model.add_bool_or(bulb[m] for run in runs if n in run for m in run)
    for clue in puzzle["clues"]:
        model.add(sum(bulb[n] for n in clue["sides"]) == clue["bulbs"])

    lists_all = puzzle["objective"] == "any"
    if not lists_all:
        model.maximize(sum(bulb.values()) * (1 if puzzle["objective"] == "most" else -1))

    solutions = []

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            solutions.append([decisions[n - 1]["cell"] for n in bulb if self.value(bulb[n])])
            if lists_all and len(solutions) == puzzle["limit"]:
                self.stop_search()

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = lists_all
    if puzzle["time_limit"]:
        solver.parameters.max_time_in_seconds = puzzle["time_limit"]
    status = solver.solve(model, Collector())
    reply = {"solutions": solutions, "complete": status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)}
    if solutions and not lists_all:
        reply["value"] = abs(solver.objective_value)
    return reply


if __name__ == "__main__":
    print(json.dumps(solve(json.load(sys.stdin))))
