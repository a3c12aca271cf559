"""Threads, processes and Ctrl-C. Nothing is timed: a call that does not let go never ends."""

import multiprocessing
import signal
import threading

import bulbs
import pytest


def hopeless():
    return next(bulbs.generate("garden", size=60, sites=64, green=14, red=15))


def endless(board):
    while True:
        pass


@pytest.mark.parametrize(
    "call",
    [
        lambda: bulbs.solve(hopeless(), time_limit=0),
        lambda: bulbs.solve(hopeless(), time_limit=0, engine="sat", threads=2),
        lambda: bulbs.compare(hopeless(), time_limit=0),
        lambda: bulbs.stress("light-up", cases=10**12, threads=2),
        lambda: bulbs.audit("4x4:p", endless, time_limit=0),
    ],
)
def test_ctrl_c_from_another_thread_ends_a_long_call(call):
    # CP-SAT, in other tests, does not put Python's handler back.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    assert bulbs.count("4x4:p").count == 24


def test_a_stopped_solve_keeps_its_best():
    outcome = bulbs.solve(hopeless(), time_limit=0.3)
    assert outcome.status == "unknown" and 0 < outcome.flowers < outcome.bound


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_pool_gives_the_same_results(method):
    puzzles = [*bulbs.generate("light-up", size=9, count=6), *bulbs.generate("garden", size=30, count=2)]
    here = [bulbs.compare(puzzle) for puzzle in puzzles]
    with multiprocessing.get_context(method).Pool(2) as pool:
        there = pool.map(bulbs.solve, puzzles)
        with pytest.raises(bulbs.Error):
            pool.apply(bulbs.parse, ["5x3:0"])
    assert [(one.bulbs, one.flowers) for one in there] == [(r.results[0].bulbs, r.results[0].flowers) for r in here]
