"""A puzzle, and the ways to read one."""

import io
import json
import os
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import IO, Any, TypeAlias

from . import _native
from ._choices import Kind, Objective
from ._errors import Error
from ._record import Cell, Record

FilePath: TypeAlias = str | os.PathLike[str]

CHUNK = 1 << 16


class Decision(Record):
    """A variable that an answer is read from. In a formula, the first is number 1."""

    name: str
    cell: Cell
    colour: str | None


class Clue(Record):
    """A numbered wall. Its `sides` are the numbers of the decisions beside it."""

    cell: Cell
    bulbs: int
    sides: list[int]


class Puzzle(Record):
    """A Light Up board with any marks on it, or a garden. `parse`, `read` and `generate` make them.

    Only a board has `runs` and `clues`, and only a garden has `green` and `red`.
    """

    puzzle: Kind
    id: str
    rows: int
    columns: int
    grid: list[Any]
    decisions: list[Decision]
    runs: list[list[int]]
    clues: list[Clue]
    green: int
    red: int

    def __init__(self, sheet: _native.Sheet) -> None:
        self._sheet = sheet

    @cached_property
    def _fields(self) -> dict[str, Any]:  # type: ignore[override]
        fields: dict[str, Any] = json.loads(self._sheet.write("json"))
        return fields

    @cached_property
    def _text(self) -> str:
        return self._sheet.plain_text()

    def to(self, format: str) -> str:
        """The puzzle in any format of `bulbs convert --to`. A format of one line has no line end."""
        text = self._sheet.write(format)
        return text.removesuffix("\n") if text.count("\n") == 1 else text

    def __eq__(self, other: object) -> bool:
        return self._text == other._text if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._text)

    def __reduce__(self) -> tuple[Callable[..., "Puzzle"], tuple[Any, ...]]:
        return restore, (self._sheet.essence(), self._sheet.source())

    def __str__(self) -> str:
        return self._text.removesuffix("\n")

    def __repr__(self) -> str:
        return f"bulbs.parse({str(self)!r})"

    def _repr_svg_(self) -> str:
        return self._sheet.write("svg")


AnyPuzzle: TypeAlias = Puzzle | str | Mapping[str, Any]
"""Every task takes a puzzle, its text, or a record of a data set that holds one."""


class Question(Puzzle):
    """A puzzle as a function in `solvers` gets it, with what is asked."""

    objective: Objective
    limit: int
    time_limit: float | None


def restore(record: str, source: tuple[str, int, int | None]) -> Puzzle:
    return Puzzle(_native.Sheet(record, source))


def sheet_of(puzzle: AnyPuzzle) -> _native.Sheet:
    if isinstance(puzzle, Puzzle):
        return puzzle._sheet
    if isinstance(puzzle, str):
        return parse(puzzle)._sheet
    if isinstance(puzzle, Mapping):
        return parse(json.dumps(dict(puzzle)))._sheet
    raise TypeError(f"expected a Puzzle or its text, not {type(puzzle).__name__}")


def as_bytes(text: str | bytes) -> bytes:
    if not isinstance(text, str | bytes):
        raise TypeError(f"expected text, not {type(text).__name__}")
    return text if isinstance(text, bytes) else text.encode(errors="replace")


class Puzzles(Iterator[Puzzle]):
    """Puzzles that are read or made one at a time. After an error, any that follow can still be had."""

    def __init__(self, sheets: _native.Entries | _native.Generated) -> None:
        self._sheets = sheets

    def __next__(self) -> Puzzle:
        return Puzzle(next(self._sheets))


def parse(text: str | bytes, *, format: str | None = None, puzzle: Kind | None = None) -> Puzzle:
    """The one puzzle in a text. Its format is detected, unless `format` or `puzzle` says."""
    puzzles = read_chunks(io.BytesIO(as_bytes(text)).read, "<text>", format, puzzle)
    first = next(puzzles, None)
    if first is None:
        raise Error("the text holds no puzzle")
    if next(puzzles, None) is not None:
        raise Error("the text holds several puzzles; bulbs.read takes those")
    return first


def read(
    file: FilePath | IO[str] | IO[bytes], *, format: str | None = None, puzzle: Kind | None = None
) -> Iterator[Puzzle]:
    """The puzzles of a path or an open file, which is read only as far as they are asked for."""
    if isinstance(file, str | os.PathLike):
        return read_chunks(OwnFile(file).read, os.fspath(file), format, puzzle)
    if not hasattr(file, "read"):
        raise TypeError(f"expected a path or an open file, not {type(file).__name__}")
    # A pipe's puzzles must not wait for a whole chunk.
    read_some = getattr(file, "read1", file.readline if isinstance(file, io.TextIOBase) else file.read)
    return read_chunks(read_some, str(getattr(file, "name", "<file>")), format, puzzle)


def read_chunks(read_some: Callable[[int], str | bytes], name: str, format: str | None, kind: Kind | None) -> Puzzles:
    options = {"format": format, "puzzle": kind}
    return Puzzles(_native.Entries(lambda: as_bytes(read_some(CHUNK)), name, options))


class OwnFile(io.FileIO):
    """A file that closes quietly when its reader is dropped, at its end or before."""

    def __del__(self) -> None:
        self.close()
