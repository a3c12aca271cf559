"""Light Up as DIMACS with a variable for every cell, walls too. It needs `--variables cells`, and no library."""

import json
import sys
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def encode(puzzle: Mapping[str, Any]) -> Iterator[list[int]]:
    grid = puzzle["grid"]
    tiles = {(row, column): tile for row, line in enumerate(grid) for column, tile in enumerate(line)}
    variable = {cell: number for number, cell in enumerate(tiles, start=1)}

    def ray(row: int, column: int, down: int, right: int) -> Iterator[int]:
        while tiles.get((row := row + down, column := column + right)) == ".":
            yield variable[row, column]

    for (row, column), tile in tiles.items():
        bulb = variable[row, column]
        if tile == ".":
            sight = [other for step in STEPS for other in ray(row, column, *step)]
            yield [bulb, *sight]
            yield from ([-bulb, -other] for other in sight if other > bulb)
            continue
        yield [-bulb]
        if tile.isdigit():
            cells = [(row + down, column + right) for down, right in STEPS]
            beside = [variable[cell] for cell in cells if cell in variable]
            clue = int(tile)
            yield from ([-bulb for bulb in too_many] for too_many in combinations(beside, clue + 1))
            yield from map(list, combinations(beside, max(len(beside) - clue + 1, 0)))


if __name__ == "__main__":
    board = json.load(sys.stdin)
    clauses = list(encode(board))
    print("p cnf", board["rows"] * board["columns"], len(clauses))
    for clause in clauses:
        print(*clause, 0)
