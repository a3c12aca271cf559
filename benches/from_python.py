"""What a call from Python costs, beside the command and beside a checker in plain Python. It needs PySAT.

cargo build --release && python3 benches/from_python.py
"""

import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from statistics import median

import bulbs

PROJECT = Path(__file__).parents[1]
COMMAND = str(PROJECT / "target/release/bulbs")
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def is_solved(grid: list[str]) -> bool:
    """The checker that one would write, for a grid that is already clean."""
    tiles = {(row, column): tile for row, line in enumerate(grid) for column, tile in enumerate(line)}
    lit = set()
    for (row, column), tile in tiles.items():
        beside = (tiles.get((row + down, column + right)) for down, right in STEPS)
        if tile.isdigit() and list(beside).count("*") != int(tile):
            return False
        for down, right in STEPS if tile == "*" else []:
            cell = (row + down, column + right)
            while tiles.get(cell) == ".":
                lit.add(cell)
                cell = (cell[0] + down, cell[1] + right)
            if tiles.get(cell) == "*":
                return False
    return all(cell in lit for cell, tile in tiles.items() if tile == ".")


def race(name: str, ours: Callable[[], object], theirs: Callable[[], object], rounds: int = 5) -> None:
    def seconds(work: Callable[[], object]) -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    print(f"{name:60} {median(seconds(theirs) / seconds(ours) for _ in range(rounds)):6.1f}x")


def race_rewards() -> None:
    boards = list(bulbs.generate("light-up", size=10, count=1000))
    solve = [COMMAND, "solve"]
    text = "".join(board.to("tatham") + "\n" for board in boards)
    grids = subprocess.run(solve, input=text, text=True, capture_output=True, check=True).stdout.strip().split("\n\n")
    replies = [f"Here is my answer:\n```\n{grid.strip()}\n```" for grid in grids]
    assert all(map(bulbs.reward, boards, replies)) and all(is_solved(grid.split()) for grid in grids)
    race(
        "reward at 10x10, against a checker in Python",
        lambda: list(map(bulbs.reward, boards, replies)),
        lambda: [is_solved(grid.split()) for grid in grids],
    )


def race_stress() -> None:
    example = PROJECT / "models/examples/light_up_pysat.py"
    sys.path.append(str(example.parent))
    encode = import_module(example.stem).encode
    stress = [COMMAND, "stress", "light-up", "--cases", "300", "--encoder", f"{sys.executable} {example}"]
    race(
        "stress of 300 cases with PySAT, against the command",
        lambda: bulbs.stress("light-up", encoders=[encode], cases=300),
        lambda: subprocess.run(stress, capture_output=True, check=True),
        rounds=1,
    )


def race_threads() -> None:
    gardens = list(bulbs.generate("garden", size=50, count=400))
    with ThreadPoolExecutor(2) as pool:
        race(
            "two threads on gardens of 50x50, against one",
            lambda: list(pool.map(bulbs.solve, gardens)),
            lambda: list(map(bulbs.solve, gardens)),
        )


if __name__ == "__main__":
    race_rewards()
    race_stress()
    race_threads()
