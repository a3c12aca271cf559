"""Light Up (Akari) and the flower garden: solve, check, generate, and test formulations.

>>> import bulbs
>>> bulbs.solve(bulbs.parse("5x3:0a2gBb0B")).bulbs
[(1, 4), (2, 3), (3, 2)]

Keyword arguments are the flags of the `bulbs` command, and attributes are the fields of its JSON.
"""

from ._errors import Caveat, Error
from ._formulation import audit, compare, decode, export, models, report
from ._judging import check, check_judge_limits, judge, reward, stress, suite
from ._native import VERSION
from ._proving import check_proof, prove
from ._puzzle import Clue, Decision, Puzzle, Question, parse, read
from ._record import Cell, Record
from ._results import (
    Advice,
    Analysis,
    Assessment,
    AuditResult,
    Count,
    Failure,
    JudgeResult,
    Legality,
    Listing,
    Outcome,
    Proof,
    ProofCheck,
    Report,
    StressResult,
    SuiteResult,
    Summary,
)
from ._setting import analyze, complete, generate, hint
from ._solving import count, solve

__version__: str = VERSION

__all__ = [
    "Advice",
    "Analysis",
    "Assessment",
    "AuditResult",
    "Caveat",
    "Cell",
    "Clue",
    "Count",
    "Decision",
    "Error",
    "Failure",
    "JudgeResult",
    "Legality",
    "Listing",
    "Outcome",
    "Proof",
    "ProofCheck",
    "Puzzle",
    "Question",
    "Record",
    "Report",
    "StressResult",
    "SuiteResult",
    "Summary",
    "analyze",
    "audit",
    "check",
    "check_judge_limits",
    "check_proof",
    "compare",
    "complete",
    "count",
    "decode",
    "export",
    "generate",
    "hint",
    "judge",
    "models",
    "parse",
    "prove",
    "read",
    "report",
    "reward",
    "solve",
    "stress",
    "suite",
]
