"""Judging answers, replies and programs."""

import json
from collections.abc import Iterable, Mapping
from numbers import Integral
from pathlib import Path
from typing import Any, Literal, SupportsIndex, TypeAlias

from . import _native
from ._choices import Engine, Kind
from ._errors import Error
from ._files import write_all
from ._formulation import contenders
from ._functions import Encoder, Several, Solver, commands_of, json_text, solvers_of
from ._puzzle import AnyPuzzle, FilePath, Puzzle, as_bytes, sheet_of
from ._record import Cell, shortened
from ._results import Assessment, JudgeResult, Legality, StressResult, SuiteResult

CELL_LISTS = ["bulbs", "green", "red"]

Answer: TypeAlias = Iterable[Cell] | list[str] | Mapping[str, Any] | Puzzle | SupportsIndex | str | bytes


def check(
    puzzle: AnyPuzzle, answer: Answer | None = None, *, origin: Literal[0, 1] | None = None, time_limit: float = 60
) -> Assessment:
    """Judges an answer by the rules, or without one the bulbs that are marked on the board.

    An answer is the cells of the bulbs, a placement as `{"green": cells, "red": cells}`, a number of flowers, a
    result of `solve`, or text. Cells count from 1 unless `origin` is 0; pairs in a text need an `origin`.
    """
    sheet = sheet_of(puzzle)
    options: dict[str, object] = {"origin": origin, "time_limit": time_limit}
    if isinstance(answer, str | bytes):
        options["prose"] = as_bytes(answer).decode(errors="replace")
    elif isinstance(answer, Puzzle):
        options["prose"] = str(answer)
    elif isinstance(answer, list) and answer and all(isinstance(item, str) for item in answer):
        options["prose"] = json.dumps(answer)
    elif answer is not None:
        options["json"] = answer_json(answer, sheet.id(), shift=1 if origin == 0 else 0)
    return Assessment(*_native.check(sheet, options))


def answer_json(answer: Any, puzzle_id: str, shift: int) -> str:
    """As `solve` writes an answer."""
    if isinstance(answer, Integral):
        return str(int(answer))
    try:
        fields = dict(answer) if isinstance(answer, Mapping) else {"bulbs": answer}
        for name in CELL_LISTS:
            if name in fields:
                fields[name] = [(row + shift, column + shift) for row, column in fields[name]]
        text = json_text({"id": puzzle_id, **fields})
    except (TypeError, ValueError):
        raise TypeError(f"an answer is cells, a placement, a number or text, not {shortened(answer)}") from None
    if any(min(cell) < 1 for name in CELL_LISTS for cell in fields.get(name, [])):
        raise Error(f"a cell of {shortened(answer)} is off the grid; cells count from {1 - shift}, as `origin` says")
    return text


def reward(puzzle: AnyPuzzle, reply: object, *, origin: Literal[0, 1] | None = None, time_limit: float = 60) -> float:
    """1.0 if the last answer in a reply is correct, and otherwise 0.0. No reply makes it raise.

    A reply that is not text is read as its JSON, as in `bulbs check --answer-field`.
    """
    text = reply if isinstance(reply, str | bytes) else as_json_or_nothing(reply)
    return float(_native.reward(sheet_of(puzzle), as_bytes(text), {"origin": origin, "time_limit": time_limit}))


def as_json_or_nothing(reply: object) -> str:
    try:
        return json.dumps(reply)
    except (TypeError, ValueError, RecursionError):
        return ""


def check_judge_limits(text: str | bytes, *, puzzle: Kind | None = None) -> Legality:
    """Whether the judge could give a file with this text to a program."""
    return Legality(_native.check_judge_limits(as_bytes(text), {"puzzle": puzzle}))


def stress(
    kind: Kind,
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
    cases: int = 1000,
    seed: int = 1,
    max_size: int | None = None,
    unsolvable: bool = False,
    up_to_symmetry: bool = False,
    keep_going: bool = False,
    time_limit: float = 60,
    threads: int = 1,
) -> StressResult:
    """Searches for a small case on which a contender is wrong. They are those of `compare`. No file is written."""
    options = {
        **contenders(engines, models, encoders, solvers, programs, sat_solvers, ilp_solvers),
        "kind": kind,
        "all_models": all_models,
        "variables": variables,
        "cases": cases,
        "seed": seed,
        "max_size": max_size,
        "unsolvable": unsolvable,
        "up_to_symmetry": up_to_symmetry,
        "keep_going": keep_going,
        "time_limit": time_limit,
        "threads": threads,
    }
    return StressResult(*_native.stress(options))


def judge(
    kind: Kind,
    program: FilePath,
    *,
    tests: FilePath | None = None,
    seed: int = 1,
    memory_limit: int = 512,
    time_limit: float = 2,
    threads: int = 1,
) -> JudgeResult:
    """The verdict on a contest solution: a source file or a command. This is no sandbox."""
    options = {
        "kind": kind,
        "programs": commands_of([program]),
        "tests": None if tests is None else inputs_in(Path(tests)),
        "seed": seed,
        "memory_limit": memory_limit,
        "time_limit": time_limit,
        "threads": threads,
    }
    return JudgeResult(*_native.judge(options))


def inputs_in(folder: Path) -> list[tuple[str, bytes]]:
    # So that 2.in comes before 10.in.
    paths = sorted(folder.rglob("*.in"), key=lambda path: (path.parent, len(path.name), path))
    if not paths:
        raise Error(f"{folder} has no .in file")
    return [(str(path.relative_to(folder).with_suffix("")), path.read_bytes()) for path in paths]


def suite(
    kind: Kind,
    *,
    out: FilePath,
    layout: Literal["plain", "oj", "kattis"] = "plain",
    programs: Several[FilePath] = (),
    solvers: Several[Solver] = (),
    seed: int = 1,
    force: bool = False,
    time_limit: float | None = None,
    threads: int = 1,
) -> SuiteResult:
    """Writes tests for a judge, with their answers, and says which of them fail each program.

    The time limit is 60 seconds, or 2 for the submissions of a Kattis package.
    """
    commands = commands_of(programs)
    usual_limit = 2 if layout == "kattis" and commands else 60
    options = {
        "kind": kind,
        "layout": layout,
        "programs": commands,
        "solvers": solvers_of(solvers),
        "seed": seed,
        "time_limit": usual_limit if time_limit is None else time_limit,
        "threads": threads,
    }
    record, files = _native.suite(options)
    write_all({Path(out, path): contents for path, contents in files}, force)
    return SuiteResult(record)
