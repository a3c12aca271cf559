"""Makes a user's function stand in for a program: it gets the same JSON, and gives the same text."""

import json
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias, TypeVar

from . import _native
from ._errors import Error
from ._puzzle import FilePath, Puzzle, Question
from ._record import shortened

T = TypeVar("T")

Encoder: TypeAlias = Callable[[Puzzle], Any] | FilePath
"""A function from a puzzle to its formula, or the command of a program."""
Solver: TypeAlias = Callable[[Question], Mapping[str, Any]] | FilePath
"""A function that solves by itself, or the command of a program."""
Several: TypeAlias = Iterable[T] | Mapping[str, T]
"""A list, or a mapping from short names."""
Runnable: TypeAlias = str | tuple[str, Callable[[str], str]]


def encoders_of(given: "Several[Encoder] | Encoder | None") -> list[Runnable]:
    return [stand_in(name, encoder, Puzzle, formula_text) for name, encoder in named(given)]


def solvers_of(given: "Several[Solver] | Solver | None") -> list[Runnable]:
    return [stand_in(name, solver, Question, json_text) for name, solver in named(given)]


def commands_of(given: "Several[FilePath] | FilePath | None") -> list[str]:
    return [command(name, line) for name, line in named(given)]


def named(given: Any) -> list[tuple[str | None, Any]]:
    """One alone stands for a list of one, so a string is never taken for a list of letters."""
    if given is None:
        return []
    if isinstance(given, Mapping):
        return list(given.items())
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [(None, given)]
    return [(None, one) for one in given]


def command(name: str | None, line: FilePath) -> str:
    return f"{name}={os.fspath(line)}" if name else os.fspath(line)


def stand_in(name: str | None, function: Any, argument: type[Puzzle], as_text: Callable[[Any], str]) -> Runnable:
    if isinstance(function, str | os.PathLike):
        return command(name, function)
    if not callable(function):
        raise TypeError(f"expected a function or a command, not {type(function).__name__}")
    label = name or str(getattr(function, "__name__", type(function).__name__))

    def call(record: str) -> str:
        puzzle = argument(_native.Sheet(record, ("<case>", 1, None)))
        puzzle._fields = json.loads(record)
        returned = function(puzzle)
        try:
            return as_text(returned)
        except (TypeError, ValueError) as nonsense:
            raise Error(f"`{label}` returned {shortened(returned)}: {nonsense}") from None

    return label, call


def formula_text(formula: Any) -> str:
    """PySAT and PuLP are told by their methods, so neither has to be installed."""
    if isinstance(formula, str):
        return formula
    if isinstance(formula, bytes):
        return formula.decode(errors="replace")
    if hasattr(formula, "writeLP"):
        with TemporaryDirectory() as folder:
            path = Path(folder, "model.lp")
            formula.writeLP(str(path))
            return path.read_text()
    if getattr(formula, "atmosts", None) or getattr(formula, "atms", None):
        raise TypeError("its cardinality constraints must be encoded as clauses, with CardEnc")
    if hasattr(formula, "soft") and hasattr(formula, "wght"):
        hard = (f"h {clause_line(clause)}" for clause in formula.hard)
        soft = (f"{weight} {clause_line(clause)}" for weight, clause in zip(formula.wght, formula.soft, strict=True))
        return "".join([*hard, *soft])
    clauses = getattr(formula, "clauses", formula)
    if isinstance(clauses, Mapping) or not isinstance(clauses, Iterable):
        raise TypeError("an encoder returns a list of clauses, a PySAT CNF or WCNF, a PuLP problem, or a file's text")
    return dimacs(clauses)


def dimacs(clauses: Iterable[Any]) -> str:
    lines = list(map(clause_line, clauses))
    body = "".join(lines)
    variables = max(map(abs, map(int, body.split())), default=0)
    return f"p cnf {variables} {len(lines)}\n{body}"


def clause_line(clause: Any) -> str:
    try:
        literals = list(map(operator.index, clause))
    except TypeError:
        raise TypeError(f"the clause {shortened(clause)} is not a list of integers") from None
    if 0 in literals:
        raise ValueError(f"the clause {shortened(literals)} has a 0, but variables count from 1")
    return " ".join(map(str, literals)) + " 0\n"


def json_text(value: Any) -> str:
    """Sets, generators and NumPy's arrays and numbers count as JSON too."""

    def plain(other: Any) -> Any:
        if isinstance(other, Mapping):
            return dict(other)
        if hasattr(other, "tolist"):
            return other.tolist()
        return list(other) if isinstance(other, Iterable) else operator.index(other)

    return json.dumps(value, default=plain)
