"""A contestant's solution to the garden. The tests put a fault in place of the word `none` below."""

import sys
import time
from itertools import combinations

FAULT = "none"

rows, columns, greens, reds, *ground = map(int, sys.stdin.read().split())
# One bit for each cell, and a spare one between rows.
width = columns + 1
bits = [1 << (cell // columns * width + cell % columns) for cell in range(rows * columns)]
land = sum(bit for bit, kind in zip(bits, ground) if kind)
sites = [bit for bit, kind in zip(bits, ground) if kind == 2]


def spread(cells: int) -> int:
    return cells << 1 | cells >> 1 | cells << width | cells >> width


def flowers(green: int, red: int) -> int:
    dry, grown = land & ~green & ~red, 0
    while green and red:
        green, red = spread(green) & dry, spread(red) & dry
        dry &= ~(green | red)
        grown |= green & red
        green, red = green & ~grown, red & ~grown
    return grown.bit_count()


hoard = []
while FAULT in ("loop", "hog", "flood"):
    if FAULT == "hog":
        hoard.append(b"x" * (1 << 20))
    if FAULT == "flood":
        print("1" * 1000)
if FAULT == "sleep":
    time.sleep(600)
if FAULT == "crash":
    raise ValueError("on purpose")

most = max(
    flowers(sum(green), sum(red))
    for green in combinations(sites, greens)
    for red in combinations([site for site in sites if site not in green], reds)
)
print(min(most, 2) if FAULT == "wrong" else most)
