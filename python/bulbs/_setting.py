"""Analysing, explaining and making puzzles."""

from collections.abc import Iterator
from typing import Literal

from . import _native
from ._choices import Difficulty, Kind
from ._errors import Error
from ._puzzle import AnyPuzzle, Puzzle, Puzzles, sheet_of
from ._results import Advice, Analysis


def analyze(puzzle: AnyPuzzle, *, time_limit: float = 60) -> Analysis:
    """Whether a board has one solution, its grade, and the cells or clues that are loose, clash or could go."""
    return Analysis(*_native.analyze(sheet_of(puzzle), {"time_limit": time_limit}))


def hint(puzzle: AnyPuzzle, *, all: bool = False, time_limit: float = 60) -> Advice:
    """The next deduction from the board's marks, or with `all` every one. A wrong mark is pointed out first."""
    return Advice(*_native.hint(sheet_of(puzzle), {"all": all, "time_limit": time_limit}))


def complete(
    puzzle: AnyPuzzle, *, difficulty: Difficulty | None = None, seed: int = 1, time_limit: float = 60
) -> Puzzle:
    """Keeps a board's walls and numbers, and numbers more walls until it has one solution."""
    options = {"difficulty": difficulty, "seed": seed, "time_limit": time_limit}
    return Puzzle(_native.complete(sheet_of(puzzle), options))


def generate(
    kind: Kind,
    *,
    size: tuple[int, int] | int,
    count: int = 1,
    seed: int = 1,
    difficulty: Difficulty | None = None,
    walls: float | None = None,
    symmetry: Literal["none", "mirror", "half-turn", "two-mirrors", "quarter-turn"] | None = None,
    unsolvable: bool | None = None,
    ambiguous: bool | None = None,
    keep_clues: bool | None = None,
    green: int | None = None,
    red: int | None = None,
    sites: int | None = None,
    lakes: float | None = None,
    time_limit: float = 60,
) -> Iterator[Puzzle]:
    """Different puzzles of `size` rows and columns, each made when it is asked for.

    The options from `difficulty` to `keep_clues` are for boards, and those from `green` to `lakes` for gardens.
    """
    of_boards = {
        "difficulty": difficulty,
        "walls": walls,
        "symmetry": symmetry,
        "unsolvable": unsolvable,
        "ambiguous": ambiguous,
        "keep_clues": keep_clues,
    }
    of_gardens = {"green": green, "red": red, "sites": sites, "lakes": lakes}
    for name, value in (of_boards if kind == "garden" else of_gardens).items():
        if value is not None:
            raise Error(f"{name} is not for {kind} puzzles")
    if isinstance(size, str):
        raise TypeError("size: expected (rows, columns), or the side of a square")
    options = {
        **of_boards,
        **of_gardens,
        "kind": kind,
        "size": [size, size] if isinstance(size, int) else size,
        "count": count,
        "seed": seed,
        "time_limit": time_limit,
    }
    return Puzzles(_native.Generated(options))
