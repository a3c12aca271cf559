"""Solving, and counting solutions."""

from . import _native
from ._choices import Engine, Objective
from ._errors import warn
from ._functions import Encoder, commands_of, encoders_of
from ._puzzle import AnyPuzzle, FilePath, Puzzle, sheet_of
from ._results import Count, Outcome


def solve(
    puzzle: AnyPuzzle,
    *,
    engine: Engine | None = None,
    model: FilePath | None = None,
    encoder: Encoder | None = None,
    variables: str | None = None,
    sat_solver: FilePath | None = None,
    ilp_solver: FilePath | None = None,
    objective: Objective = "any",
    keep_marks: bool = False,
    no_fallback: bool = False,
    time_limit: float = 60,
    threads: int = 1,
) -> Outcome:
    """A solution of a board, or the most flowers of a garden. Out of time, the `status` is `unknown`."""
    options = {
        **method(engine, model, encoder, variables, sat_solver, ilp_solver),
        "objective": objective,
        "keep_marks": keep_marks,
        "no_fallback": no_fallback,
        "time_limit": time_limit,
        "threads": threads,
    }
    sheet = sheet_of(puzzle)
    outcome = Outcome(_native.solve(sheet, options), Puzzle(sheet))
    if "fell_back_from" in outcome._fields:
        warn(f"fell back from {outcome.fell_back_from} to native: {outcome.reason}")
    return outcome


def count(
    puzzle: AnyPuzzle,
    *,
    limit: int = 1000,
    engine: Engine | None = None,
    model: FilePath | None = None,
    encoder: Encoder | None = None,
    variables: str | None = None,
    sat_solver: FilePath | None = None,
    ilp_solver: FilePath | None = None,
    keep_marks: bool = False,
    time_limit: float = 60,
) -> Count:
    """The number of a board's solutions, up to `limit`. A limit of 0 asks for the exact count."""
    options = {
        **method(engine, model, encoder, variables, sat_solver, ilp_solver),
        "limit": limit,
        "keep_marks": keep_marks,
        "time_limit": time_limit,
    }
    return Count(_native.count(sheet_of(puzzle), options))


def method(
    engine: Engine | None = None,
    model: FilePath | None = None,
    encoder: Encoder | None = None,
    variables: str | None = None,
    sat_solver: FilePath | None = None,
    ilp_solver: FilePath | None = None,
) -> dict[str, object]:
    """The options of a task that takes one way of solving."""
    return {
        "engines": None if engine is None else [engine],
        "models": None if model is None else commands_of([model]),
        "encoders": None if encoder is None else encoders_of([encoder]),
        "variables": variables,
        "sat_solvers": None if sat_solver is None else commands_of([sat_solver]),
        "ilp_solvers": None if ilp_solver is None else commands_of([ilp_solver]),
    }
