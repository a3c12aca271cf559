#!/usr/bin/env python3
"""validate_output.py INPUT ANSWER FEEDBACK_DIR < OUTPUT

Exits with 42 if the output solves every board, and with 43 if not.
"""

from __future__ import annotations

import sys
from pathlib import Path

WHITE = -2
STEPS = (1, -1, 1j, -1j)


def broken_rule(board: dict[complex, int], bulbs: set[complex]) -> str | None:
    lit = set(bulbs)
    for bulb in bulbs:
        if board[bulb] != WHITE:
            return "a bulb is on a wall"
        for step in STEPS:
            cell = bulb + step
            while board.get(cell) == WHITE:
                if cell in bulbs:
                    return "two bulbs light each other"
                lit.add(cell)
                cell += step
    for cell, tile in board.items():
        if tile == WHITE and cell not in lit:
            return "a white cell is dark"
        if tile >= 0 and tile != sum(cell + step in bulbs for step in STEPS):
            return "a wall has the wrong number of bulbs beside it"
    return None


def fault(problem: str, output: str) -> str | None:
    numbers = map(int, problem.split())
    words = iter(output.split())
    for case in range(1, next(numbers) + 1):
        side = next(numbers)
        board = {complex(row, column): next(numbers) for row in range(side) for column in range(side)}
        marks = {cell: next(words, "") for cell in board}
        if not set(marks.values()) <= {"0", "1"}:
            return f"board {case}: expected a 0 or a 1 for each cell"
        if broken := broken_rule(board, {cell for cell in board if marks[cell] == "1"}):
            return f"board {case}: {broken}"
    return "there is more output after the last board" if next(words, "") else None


found = fault(Path(sys.argv[1]).read_text(), sys.stdin.buffer.read().decode("utf-8-sig", "replace"))
if found:
    Path(sys.argv[3], "judgemessage.txt").write_text(found + "\n")
sys.exit(43 if found else 42)
