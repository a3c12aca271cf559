"""Light Up as clauses, with PySAT.

bulbs compare 4x4:p --encoder 'python3 light_up_pysat.py' --limit 100
"""

import json
import sys
from itertools import combinations

from pysat.formula import CNF

puzzle = json.load(sys.stdin)
cnf = CNF()  # Variable n says that decision n has a bulb.

for run in puzzle["runs"]:
    cnf.extend([-a, -b] for a, b in combinations(run, 2))

for n in range(1, len(puzzle["decisions"]) + 1):
    cnf.append(sorted({m for run in puzzle["runs"] if n in run for m in run}))

for clue in puzzle["clues"]:
    sides, bulbs = clue["sides"], clue["bulbs"]
    cnf.extend([-n for n in some] for some in combinations(sides, bulbs + 1))
    cnf.extend(list(some) for some in combinations(sides, max(len(sides) - bulbs + 1, 0)))

cnf.to_fp(sys.stdout)
