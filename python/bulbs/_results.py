"""What the tasks return. docs/json.md has the meaning of each field."""

import html
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, Literal, TypeAlias

from . import _native
from ._choices import Difficulty, Kind, Objective, Verdict
from ._errors import Error
from ._puzzle import Puzzle
from ._record import Cell, Record

Exhibit: TypeAlias = tuple[list[_native.Sheet], _native.Drawing]


class Source(Record):
    name: str
    index: int
    line: int | None


class Result(Record):
    """A result about one puzzle. One inside another lacks the fields that name the puzzle."""

    puzzle: Kind
    source: Source
    id: str
    reason: str | None


class Drawn(Record):
    """A result with a picture."""

    def __init__(self, fields: str | dict[str, Any], drawing: _native.Drawing | None = None) -> None:
        super().__init__(fields)
        self._drawing = drawing

    def _repr_svg_(self) -> str | None:
        return str(self._drawing or "") or None


class Placement(Record):
    green: list[Cell]
    red: list[Cell]


class Outcome(Result):
    """The result of `solve` or `decode`, or of one contender."""

    status: Literal["solved", "unsolvable", "unknown", "invalid", "failed"]
    bulbs: list[Cell] | None
    flowers: int | None
    green: list[Cell] | None
    red: list[Cell] | None
    bound: int | None
    objective: Objective
    engine: str | None
    model: str | None
    solver: str | None
    fell_back_from: str | None
    unverified: str | None
    verified: bool | None
    at_least: int | None
    seconds: float

    def __init__(self, fields: str | dict[str, Any], solved: Puzzle | None = None) -> None:
        super().__init__(fields)
        self._solved = solved

    def _repr_svg_(self) -> str | None:
        if self._solved is not None and self.bulbs is not None:
            return self._solved._sheet.draw_bulbs(self.bulbs)
        if self._solved is not None and self.green is not None and self.red is not None:
            return self._solved._sheet.draw_placement(self.green, self.red)
        return None


class Count(Result):
    """The result of `count`. Unlike the JSON's, its `count` has any size."""

    count: int | None
    exact: bool
    digits: str | None
    at_least: str | None
    status: Literal["solved", "unsolvable", "unknown"]
    engine: str | None
    model: str | None
    solver: str | None
    verified: bool | None
    unverified: str | None
    true_count: str | None
    seconds: float

    def __getitem__(self, name: str) -> Any:
        if name == "count" and self.digits is not None:
            # `int` alone refuses a text of more than a few thousand digits.
            return int(Decimal(self.digits))
        return super().__getitem__(name)


class Violation(Record):
    rule: Literal["bulb-on-wall", "bulbs-in-sight", "clue", "dark"]
    cells: list[Cell]
    cell_count: int


class Assessment(Result, Drawn):
    """The result of `check`. It is true only if the answer is correct."""

    verdict: Literal["correct", "wrong", "unknown", "unreadable"]
    messages: list[str]
    violations: list[Violation]
    violation_count: int
    unfinished: bool | None
    better: Outcome | None

    def __bool__(self) -> bool:
        return self.verdict == "correct"


class Legality(Record):
    """The result of `check_judge_limits`."""

    legal: bool
    messages: list[str]

    def __bool__(self) -> bool:
        return self.legal


class Analysis(Result, Drawn):
    """The result of `analyze`."""

    verdict: Literal["none", "unique", "multiple", "unknown"]
    solutions: list[list[Cell]]
    digits: str | None
    difficulty: Difficulty | None
    ambiguous: list[Cell]
    clashing: list[Cell]
    redundant: list[Cell]
    mistakes: list[Cell]
    complete: bool
    seconds: float


class Step(Record):
    rule: Literal["clue-full", "clue-needs-all", "only-light", "supposition"]
    difficulty: Difficulty
    bulbs: list[Cell]
    dots: list[Cell]
    because: list[Cell]
    supposed_bulbs: list[Cell]
    supposed_dots: list[Cell]
    inferences: int
    text: str


class Objection(Record):
    cell: Cell
    because: list[Cell]
    supposed_bulbs: list[Cell]
    supposed_dots: list[Cell]
    text: str


class Advice(Result, Drawn):
    """The result of `hint`. It draws its first step."""

    status: str
    mistakes: list[Cell]
    why: Objection | None
    steps: list[Step]


class Entrant(Outcome):
    """One contender's outcome in a comparison."""

    contender: str
    command: str | None
    count: int | None
    exact: bool | None
    cpu_seconds: float | None
    formulation: str | None
    outside: bool | None
    variables: int | None
    constraints: int | None
    solver_calls: int | None
    encode_seconds: float | None
    solve_seconds: float | None
    conflicts: int | None
    nodes: int | None


class Report(Result):
    """The result of `compare`."""

    verdict: Verdict
    rows: int
    columns: int
    disagreements: list[str]
    notes: list[str] | None
    time_limit: float | None
    limit: int | None
    results: list[Entrant]

    def _repr_html_(self) -> str:
        columns = ["contender", "status", "bulbs", "flowers", "count", "seconds", "variables", "constraints"]
        remarks = [*self.disagreements, *(self.notes or [])]
        paragraphs = "".join(f"<p>{html.escape(remark)}</p>" for remark in remarks)
        return html_table(self.verdict, columns, self.results) + paragraphs


class AuditResult(Result, Drawn):
    """The result of `audit`. It draws its witness."""

    contender: str
    verdict: Literal["exact", "loose", "tight", "unknown"]
    witness: list[Cell] | Placement | None
    guilty: list[str | int] | None
    unverified: str | None
    tried: int
    variables: int | None
    constraints: int | None
    fixed: int | None
    relaxation: float | None
    seconds: float


class Failure(Drawn):
    """A shrunk failing case. Beside the JSON's fields it has `puzzles`: those of its `input`."""

    case: int
    contender: str
    input: str
    disagreements: list[str]
    borderline: bool
    cpu_seconds: float | None
    audit: AuditResult | None

    def __init__(self, fields: dict[str, Any], exhibit: Exhibit) -> None:
        sheets, drawing = exhibit
        super().__init__(fields, drawing)
        self.puzzles = [Puzzle(sheet) for sheet in sheets]


class StressResult(Record):
    """The result of `stress`."""

    puzzle: Kind
    verdict: Verdict
    seed: int
    cases: int
    decided: int
    undecided: int
    placements: int | None
    most_cells: int
    failures: list[Failure]

    def __init__(self, fields: str, exhibits: list[Exhibit]) -> None:
        super().__init__(fields)
        self._failures = list(map(Failure, self._fields["failures"], exhibits))

    def __getitem__(self, name: str) -> Any:
        return list(self._failures) if name == "failures" else super().__getitem__(name)


class TestResult(Record):
    name: str
    verdict: str
    reason: str | None
    cpu_seconds: float
    peak_mb: float


class JudgeResult(Record):
    """The result of `judge`."""

    program: str
    verdict: Literal["accepted", "wrong-answer", "time-limit", "memory-limit", "runtime-error", "compile-error"]
    reason: str | None
    tests: list[TestResult]
    stress_cases: int
    failure: Failure | None

    def __init__(self, fields: str, exhibits: list[Exhibit]) -> None:
        super().__init__(fields)
        self._failures = [Failure(self._fields["failure"], exhibit) for exhibit in exhibits]

    def __getitem__(self, name: str) -> Any:
        return self._failures[0] if name == "failure" and self._failures else super().__getitem__(name)


class SuiteResult(Record):
    """The result of `suite`."""

    puzzle: Kind
    seed: int
    complete: bool
    tests: list[Record]
    programs: list[Record]


class Proof(Result):
    """The result of `prove`."""

    verdict: Literal["unsolvable", "unique", "optimal", "multiple", "unknown"]
    checked: bool
    solutions: list[list[Cell]]


class ProofCheck(Record):
    """The result of `check_proof`."""

    verdict: Literal["checked", "refused", "unknown"]
    checked: bool
    reason: str | None
    proves: Literal["unsolvable", "unique", "optimal"] | None
    solutions: list[list[Cell]] | None
    objective: Objective | None
    id: str | None


class Listing(Record):
    """A built-in model."""

    name: str
    puzzle: Kind
    engine: str
    description: str
    default: bool


class Standing(Record):
    contender: str
    solver: str | None
    puzzles: int
    solved: int
    par2: float
    median: float | None
    cpu_seconds: float | None
    variables: float | None
    constraints: float | None
    disagreements: int
    wrong: int
    sizes: list[Record]


class Summary(Record):
    """The result of `report`."""

    puzzles: int
    agree: int
    disagree: int
    undecided: int
    disagreements: list[str]
    contenders: list[Standing]

    def __init__(self, fields: str, forms: dict[str, str]) -> None:
        super().__init__(fields)
        self._forms = forms

    def to(self, format: Literal["markdown", "csv", "latex", "svg"]) -> str:
        """The table, or as `svg` the plot."""
        if format not in self._forms:
            raise Error(f"format: {format!r} is not one of {', '.join(self._forms)}")
        return self._forms[format]

    def _repr_html_(self) -> str:
        columns = ["contender", "solver", "solved", "par2", "median", "variables", "constraints", "wrong"]
        caption = f"{self.agree} agree, {self.disagree} disagree, {self.undecided} undecided"
        return html_table(caption, columns, self.contenders) + self.to("svg")


def html_table(caption: str, columns: list[str], records: Iterable[Record]) -> str:
    """It leaves out the columns that no record has."""
    rows = list(records)
    columns = [column for column in columns if any(column in row for row in rows)]
    heading = "".join(f"<th>{column}</th>" for column in columns)
    body = "".join("<tr>" + "".join(html_cell(row.get(column)) for column in columns) + "</tr>" for row in rows)
    return f"<table><caption>{caption}</caption><tr>{heading}</tr>{body}</table>"


def html_cell(value: object) -> str:
    match value:
        case None:
            text = ""
        case float():
            text = f"{value:.0f}" if value >= 100 else f"{value:.3g}"
        case list():
            text = str(len(value))
        case _:
            text = str(value)
    return f"<td>{html.escape(text)}</td>"
