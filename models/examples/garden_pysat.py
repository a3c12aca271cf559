"""The flower garden as weighted clauses, with PySAT: one layer of variables for each second.

`encode` can be imported, and the file is an encoder for the command.

bulbs generate garden --size 4x4 | bulbs compare --encoder 'python3 garden_pysat.py'
"""

import json
import sys
from collections.abc import Mapping
from typing import Any

from pysat.card import CardEnc
from pysat.formula import WCNF, IDPool


def encode(puzzle: Mapping[str, Any]) -> WCNF:
    land = [(r, c) for r, row in enumerate(puzzle["grid"], 1) for c, ground in enumerate(row, 1) if ground]
    doses = {(tuple(d["cell"]), d["colour"]): n for n, d in enumerate(puzzle["decisions"], 1)}
    pool, wcnf = IDPool(start_from=len(doses) + 1), WCNF()
    false: int = pool.id()
    wcnf.append([-false])

    def all_of(*inputs: int) -> int:
        """A literal that holds exactly when all the inputs do."""
        if false in inputs:
            return false
        gate: int = pool.id()
        wcnf.extend([[-gate, n] for n in inputs] + [[gate, *(-n for n in inputs)]])
        return gate

    def any_of(*inputs: int) -> int:
        possible = [n for n in inputs if n != false]
        return -all_of(*(-n for n in possible)) if possible else false

    def beside(turned: dict[tuple[int, int], int], r: int, c: int) -> int:
        return any_of(*(turned.get(side, false) for side in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]))

    green, red = ({cell: doses.get((cell, colour), false) for cell in land} for colour in ("green", "red"))
    for colour, turned in [("green", green), ("red", red)]:
        wcnf.extend(CardEnc.equals([n for n in turned.values() if n != false], puzzle[colour], vpool=pool).clauses)
    wcnf.extend([-green[cell], -red[cell]] for cell in land)
    reached = {cell: any_of(green[cell], red[cell]) for cell in land}

    # Flowers block short cuts, so no distance bounds the time. But each second uses up land.
    for _ in range(len(land)):
        offers = {cell: (beside(green, *cell), beside(red, *cell)) for cell in land}
        for cell, (g, r) in offers.items():
            dry = -reached[cell]
            wcnf.append([all_of(dry, g, r)], weight=1)
            green[cell], red[cell] = all_of(dry, g, -r), all_of(dry, r, -g)
            reached[cell] = any_of(reached[cell], g, r)

    return wcnf


if __name__ == "__main__":
    encode(json.load(sys.stdin)).to_fp(sys.stdout)
