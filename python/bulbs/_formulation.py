"""Comparing, auditing and exporting formulations."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from . import _native
from ._choices import Engine, Objective
from ._functions import Encoder, Several, Solver, commands_of, encoders_of, named, solvers_of
from ._puzzle import AnyPuzzle, FilePath, Puzzle, as_bytes, sheet_of
from ._results import AuditResult, Listing, Outcome, Report, Summary
from ._solving import method

TABLE_FORMATS = ["markdown", "csv", "latex"]


def compare(
    puzzle: AnyPuzzle,
    *,
    engines: Iterable[Engine] = (),
    models: Iterable[FilePath] = (),
    all_models: bool = False,
    encoders: Several[Encoder] = (),
    variables: str | None = None,
    solvers: Several[Solver] = (),
    programs: Several[FilePath] = (),
    sat_solvers: Several[FilePath] = (),
    ilp_solvers: Several[FilePath] = (),
    objective: Objective = "any",
    limit: int | None = None,
    repeat: int = 1,
    time_limit: float = 60,
    threads: int = 1,
) -> Report:
    """Runs contenders on a puzzle, and says whether they agree. With `limit`, also on the number of solutions.

    By default those are the three engines. Any that you give run beside `native`. `solvers` are the command's
    `--with-json`, and `programs` its `--with`.
    """
    options = {
        **contenders(engines, models, encoders, solvers, programs, sat_solvers, ilp_solvers),
        "all_models": all_models,
        "variables": variables,
        "objective": objective,
        "limit": limit,
        "repeat": repeat,
        "time_limit": time_limit,
        "threads": threads,
    }
    return Report(_native.compare(sheet_of(puzzle), options))


def contenders(
    engines: Iterable[Engine],
    models: Iterable[FilePath],
    encoders: Several[Encoder],
    solvers: Several[Solver],
    programs: Several[FilePath],
    sat_solvers: Several[FilePath],
    ilp_solvers: Several[FilePath],
) -> dict[str, object]:
    """The options of a task that takes any number of ways of solving."""
    return {
        "engines": [engine for _, engine in named(engines)],
        "models": commands_of(models),
        "encoders": encoders_of(encoders),
        "solvers": solvers_of(solvers),
        "programs": commands_of(programs),
        "sat_solvers": commands_of(sat_solvers),
        "ilp_solvers": commands_of(ilp_solvers),
    }


def audit(
    puzzle: AnyPuzzle,
    encoder: Encoder | None = None,
    *,
    model: FilePath | None = None,
    variables: str | None = None,
    sat_solver: FilePath | None = None,
    ilp_solver: FilePath | None = None,
    objective: Objective = "any",
    up_to_symmetry: bool = False,
    time_limit: float = 60,
) -> AuditResult:
    """Whether one encoder or model allows just what the rules allow on this puzzle."""
    options = {
        **method(None, model, encoder, variables, sat_solver, ilp_solver),
        "objective": objective,
        "up_to_symmetry": up_to_symmetry,
        "time_limit": time_limit,
    }
    return AuditResult(*_native.audit(sheet_of(puzzle), options))


def export(
    puzzle: AnyPuzzle,
    *,
    to: Literal["cnf", "wcnf", "lp", "mps", "opb"],
    model: FilePath | None = None,
    encoder: Encoder | None = None,
    variables: str | None = None,
    objective: Objective = "any",
    at_least: int | None = None,
    time_limit: float = 60,
) -> str:
    """The text of a model's file, for any solver."""
    options = {
        **method(None, model, encoder, variables),
        "to": to,
        "objective": objective,
        "at_least": at_least,
        "time_limit": time_limit,
    }
    return _native.export(sheet_of(puzzle), options)


def decode(
    puzzle: AnyPuzzle,
    solution: str | bytes,
    *,
    model: FilePath | None = None,
    encoder: Encoder | None = None,
    variables: str | None = None,
    objective: Objective = "any",
    at_least: int | None = None,
    time_limit: float = 60,
) -> Outcome:
    """Reads the text of another solver's solution file. Give the same options as to `export`."""
    options = {
        **method(None, model, encoder, variables),
        "objective": objective,
        "at_least": at_least,
        "time_limit": time_limit,
    }
    sheet = sheet_of(puzzle)
    return Outcome(_native.decode(sheet, as_bytes(solution), options), Puzzle(sheet))


def report(results: Iterable[Report | FilePath], *, by: Literal["size"] | None = None) -> Summary:
    """Merges results of `compare`, or files of `bulbs compare --json`, into a table and a plot."""
    files: list[tuple[str, bytes]] = []
    lines: list[str] = []
    for _, result in named([results] if isinstance(results, Report) else results):
        if isinstance(result, Report):
            # Puzzles are told apart by their sources, which those from `parse` all share.
            source = {"name": "<results>", "index": len(lines) + 1}
            lines.append(json.dumps({**result.to_dict(), "source": source}) + "\n")
        else:
            files.append((os.fspath(result), Path(result).read_bytes()))
    if lines:
        files.append(("<results>", "".join(lines).encode()))
    record, plot, tables = _native.report(files, {"by": by, "formats": TABLE_FORMATS})
    return Summary(record, {**dict(zip(TABLE_FORMATS, tables, strict=True)), "svg": plot})


def models() -> list[Listing]:
    """The built-in models."""
    return list(map(Listing, _native.models()))
