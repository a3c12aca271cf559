"""Light Up as clauses, with PySAT. `encode` can be imported, and the file is an encoder for the command.

bulbs compare 4x4:p --encoder 'python3 light_up_pysat.py' --limit 100
"""

import json
import sys
from collections.abc import Mapping
from itertools import combinations
from typing import Any

from pysat.formula import CNF


def encode(puzzle: Mapping[str, Any]) -> CNF:
    """Variable n says that decision n has a bulb."""
    runs = puzzle["runs"]
    cnf = CNF()

    for run in runs:
        cnf.extend([-a, -b] for a, b in combinations(run, 2))

    for n in range(1, len(puzzle["decisions"]) + 1):
        cnf.append(sorted({m for run in runs if n in run for m in run}))

    for clue in puzzle["clues"]:
        sides, bulbs = clue["sides"], clue["bulbs"]
        cnf.extend([-n for n in some] for some in combinations(sides, bulbs + 1))
        cnf.extend(list(some) for some in combinations(sides, max(len(sides) - bulbs + 1, 0)))

    return cnf


if __name__ == "__main__":
    encode(json.load(sys.stdin)).to_fp(sys.stdout)
