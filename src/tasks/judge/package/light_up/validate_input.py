#!/usr/bin/env python3
"""Exits with 42 if standard input is up to 30 solvable boards, laid out exactly, and with 43 if not."""

from __future__ import annotations

import re
import sys

WHITE = -2
STEPS = (1, -1, 1j, -1j)


def is_solvable(board: dict[complex, int]) -> bool:
    """Some bulb must light the dark cell that has the fewest ways left, so each is tried in turn."""
    whites = {cell for cell in board if board[cell] == WHITE}
    sight = {cell: {cell} for cell in whites}
    for cell in whites:
        for step in STEPS:
            seen = cell + step
            while seen in whites:
                sight[cell].add(seen)
                seen += step
    clues = [(board[cell], {cell + step for step in STEPS} & whites) for cell in board if board[cell] >= 0]

    def search(bulbs: set[complex], free: set[complex], dark: set[complex]) -> bool:
        choices = [sight[cell] & free for cell in dark]
        for number, sides in clues:
            missing = number - len(sides & bulbs)
            if not 0 <= missing <= len(sides & free):
                return False
            if missing:
                choices.append(sides & free)
            elif sides & free:
                return search(bulbs, free - sides, dark)
        if not choices:
            return True
        for bulb in min(choices, key=len):
            if search(bulbs | {bulb}, free - sight[bulb], dark - sight[bulb]):
                return True
            free = free - {bulb}
        return False

    return search(set(), whites, whites)


def is_legal(text: str) -> bool:
    count, *lines = text.split("\n")
    if not re.fullmatch("[1-9]|[12][0-9]|30", count):
        return False
    for _ in range(int(count)):
        if not lines or not re.fullmatch("[1-7]", lines[0]):
            return False
        side = int(lines[0])
        rows, lines = lines[1 : side + 1], lines[side + 1 :]
        pattern = " ".join(["(-[12]|[0-4])"] * side)
        if len(rows) < side or not all(re.fullmatch(pattern, row) for row in rows):
            return False
        board = {complex(r, c): int(word) for r, row in enumerate(rows) for c, word in enumerate(row.split())}
        if not is_solvable(board):
            return False
    return lines == [""]


sys.exit(42 if is_legal(sys.stdin.buffer.read().decode("latin-1")) else 43)
