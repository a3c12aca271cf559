"""Light Up as an integer program, with PuLP.

bulbs compare 4x4:eBj --encoder 'python3 light_up_pulp.py' --objective fewest
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from pulp import LpProblem, lpSum

puzzle = json.load(sys.stdin)
problem = LpProblem("light_up")
names = [decision["name"] for decision in puzzle["decisions"]]
bulb = {n: problem.add_variable(name, cat="Binary") for n, name in enumerate(names, 1)}

for number, run in enumerate(puzzle["runs"], 1):
    problem += lpSum(bulb[n] for n in run) <= 1, f"run_{number}"

for n, name in enumerate(names, 1):
    sight = {m for run in puzzle["runs"] if n in run for m in run}
    problem += lpSum(bulb[m] for m in sight) >= 1, f"lit_{name}"

for number, clue in enumerate(puzzle["clues"], 1):
    problem += lpSum(bulb[n] for n in clue["sides"]) == clue["bulbs"], f"clue_{number}"

with TemporaryDirectory() as folder:
    problem.writeLP(f"{folder}/model.lp")
    print(Path(folder, "model.lp").read_text())
