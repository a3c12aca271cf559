"""Formulations and solvers as Python functions."""

import importlib
import threading
import traceback
from itertools import combinations

import bulbs
import pytest

UNIQUE = "5x3:0a2gBb0B"
TASKS = [
    lambda encoder: bulbs.solve(UNIQUE, encoder=encoder),
    lambda encoder: bulbs.count(UNIQUE, encoder=encoder),
    lambda encoder: bulbs.compare(UNIQUE, encoders=[encoder]),
    lambda encoder: bulbs.audit(UNIQUE, encoder),
    lambda encoder: bulbs.export(UNIQUE, encoder=encoder, to="cnf"),
    lambda encoder: bulbs.stress("light-up", encoders=[encoder], threads=2),
]


@pytest.mark.parametrize(
    ("module", "kind", "keywords"),
    [
        ("light_up_pysat", "light-up", {}),
        ("light_up_pulp", "light-up", {}),
        ("garden_pysat", "garden", {}),
        ("every_cell", "light-up", {"variables": "cells"}),
    ],
)
def test_an_example_encoder_is_exact(examples, module, kind, keywords):
    encode = importlib.import_module(module).encode
    result = bulbs.stress(kind, encoders=[encode], cases=30, **keywords)
    assert (result.verdict, result.decided) == ("agree", 30)


@pytest.mark.parametrize("module", ["light_up_cpsat", "light_up_clingo"])
def test_an_example_solver_agrees(examples, module):
    solve = importlib.import_module(module).solve
    assert bulbs.compare("4x4:p", solvers=[solve], limit=100).results[1].count == 24
    assert bulbs.compare("4x4:eBj", solvers=[solve], objective="fewest").verdict == "agree"


def test_a_formulation_without_clues_is_caught_and_shrunk():
    def no_clues(board):
        apart = [[-a, -b] for run in board.runs for a, b in combinations(run, 2)]
        numbers = range(1, len(board.decisions) + 1)
        return apart + [[m for run in board.runs if n in run for m in run] for n in numbers]

    assert bulbs.audit("4x4:p", no_clues).verdict == "exact"
    [failure] = bulbs.stress("light-up", encoders=[no_clues]).failures
    assert (failure.contender, failure.audit.verdict, failure.puzzles[0].rows) == ("no_clues", "loose", 2)
    assert bulbs.check(failure.puzzles[0], failure.audit.witness).violations[0].rule == "clue"


def test_a_solver_that_lies_is_a_disagreement():
    report = bulbs.compare(UNIQUE, solvers=[lambda question: {"solutions": [], "complete": True}])
    assert report.verdict == "disagree"


@pytest.mark.parametrize("task", TASKS)
def test_an_exception_comes_out_as_itself_from_the_callers_thread(task):
    def broken(board):
        raise KeyError(threading.get_ident())

    with pytest.raises(KeyError) as raised:
        task(broken)
    assert raised.value.args == (threading.get_ident(),)
    assert traceback.extract_tb(raised.tb)[-1].name == "broken"


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize(
    ("nonsense", "cause"),
    [
        (None, "returned None: an encoder returns"),
        ([1, 2], "the clause 1 is not a list"),
        ([[1.5]], "not a list of integers"),
        ([[1, 0]], "has a 0"),
        ("hello", "in its output"),
    ],
)
def test_nonsense_from_an_encoder_raises(task, nonsense, cause):
    with pytest.raises(bulbs.Error, match=cause):
        task(lambda board: nonsense)


@pytest.mark.parametrize("nonsense", [None, {"solution": []}, {"solutions": [object()]}])
def test_nonsense_from_a_solver_raises(nonsense):
    with pytest.raises(bulbs.Error, match="lambda"):
        bulbs.compare(UNIQUE, solvers=[lambda question: nonsense])


def test_an_encoder_may_call_bulbs():
    assert bulbs.audit("4x4:p", lambda board: bulbs.export(board, model="ilp-runs", to="lp")).verdict == "exact"
