"""Light Up as an integer program, with PuLP. `encode` can be imported, and the file is an encoder for the command.

bulbs compare 4x4:eBj --encoder 'python3 light_up_pulp.py' --objective fewest
"""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pulp import LpProblem, lpSum


def encode(puzzle: Mapping[str, Any]) -> LpProblem:
    runs = puzzle["runs"]
    problem = LpProblem("light_up")
    names = [decision["name"] for decision in puzzle["decisions"]]
    bulb = {n: problem.add_variable(name, cat="Binary") for n, name in enumerate(names, 1)}

    for number, run in enumerate(runs, 1):
        problem += lpSum(bulb[n] for n in run) <= 1, f"run_{number}"

    for n, name in enumerate(names, 1):
        sight = {m for run in runs if n in run for m in run}
        problem += lpSum(bulb[m] for m in sight) >= 1, f"lit_{name}"

    for number, clue in enumerate(puzzle["clues"], 1):
        problem += lpSum(bulb[n] for n in clue["sides"]) == clue["bulbs"], f"clue_{number}"

    return problem


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        encode(json.load(sys.stdin)).writeLP(f"{folder}/model.lp")
        print(Path(folder, "model.lp").read_text())
