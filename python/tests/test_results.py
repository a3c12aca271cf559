"""The package gives what the command gives."""

import json
import pickle
from math import factorial

import bulbs
import pytest

UNIQUE = "5x3:0a2gBb0B"
GARDEN = "2 3 1 1\n1 1 2\n1 2 1"


def timeless(value):
    if isinstance(value, dict):
        return {name: timeless(field) for name, field in value.items() if not name.endswith("seconds")}
    return [timeless(item) for item in value] if isinstance(value, list) else value


@pytest.fixture
def boards(tmp_path):
    kinds = [{}, {"ambiguous": True}, {"unsolvable": True}]
    made = [board for kind in kinds for board in bulbs.generate("light-up", size=(6, 7), count=4, **kind)]
    path = tmp_path / "boards.txt"
    path.write_text("".join(board.to("tatham") + "\n" for board in made))
    return path


@pytest.mark.parametrize(
    ("task", "flags", "keywords"),
    [
        ("solve", "", {}),
        ("solve", "--engine ilp --objective fewest", {"engine": "ilp", "objective": "fewest"}),
        ("count", "--limit 0", {"limit": 0}),
        ("count", "--model sat-runs --limit 2", {"model": "sat-runs", "limit": 2}),
        ("analyze", "", {}),
        ("hint", "--all", {"all": True}),
        ("check", "", {}),
        ("compare", "--limit 5 --model sat-runs", {"limit": 5, "models": ["sat-runs"]}),
    ],
)
def test_a_task_on_boards(command, boards, task, flags, keywords):
    ours = [getattr(bulbs, task)(board, **keywords).to_dict() for board in bulbs.read(boards)]
    assert timeless(ours) == timeless(command(task, boards, *flags.split()))


def test_a_garden(command, project):
    path = project / "docs/samples/garden.txt"
    [garden] = bulbs.read(path)
    assert timeless([bulbs.solve(garden).to_dict()]) == timeless(command("solve", path))
    assert timeless([bulbs.compare(garden).to_dict()]) == timeless(command("compare", path))


def test_the_tasks_without_a_puzzle(command):
    assert [listing.to_dict() for listing in bulbs.models()] == command("models")
    assert [bulbs.stress("garden", cases=5).to_dict()] == command("stress", "garden", "--cases", 5)
    ours = bulbs.generate("light-up", size=(8, 9), count=3, difficulty="hard", walls=25, seed=4)
    flags = "--size 8x9 --count 3 --difficulty hard --walls 25 --seed 4"
    theirs = command("generate", "light-up", *flags.split())
    assert [board.id for board in ours] == [record["id"] for record in theirs]


def test_cells_are_tuples_and_other_pairs_are_not():
    board = bulbs.parse("2x2:1c")
    assert board.runs == [[1], [1, 3], [2, 3], [2]]
    assert (board.clues[0].cell, sorted(board.clues[0].sides)) == ((1, 1), [1, 2])
    assert board["decisions"][0]["cell"] == board.decisions[0].cell == (1, 2)
    assert bulbs.analyze(UNIQUE).solutions == [[(1, 4), (2, 3), (3, 2)]]
    assert bulbs.solve(UNIQUE).to_dict()["bulbs"] == [[1, 4], [2, 3], [3, 2]]


def test_a_field_that_does_not_apply_is_none_and_a_misspelt_one_raises():
    assert bulbs.solve(UNIQUE).flowers is None
    with pytest.raises(AttributeError, match="no field 'bulb'"):
        _ = bulbs.solve(UNIQUE).bulb


def test_a_count_has_any_size():
    assert bulbs.count("\n".join(["." * 26] * 26), limit=0).count == factorial(26)
    assert bulbs.Count({"count": None, "digits": "1" + "0" * 5000}).count == 10**5000


@pytest.mark.parametrize(
    ("puzzle", "answer", "verdict"),
    [
        (UNIQUE, [(1, 4), (2, 3), (3, 2)], "correct"),
        (UNIQUE, {(3, 2), (1, 4), (2, 3)}, "correct"),
        (UNIQUE, [], "wrong"),
        (UNIQUE, ["r1c4", "r2c3", "r3c2"], "correct"),
        (UNIQUE, "Answer:\n```\n0.2*.\n..*..\n#*.0#\n```", "correct"),
        ({"grid": ["0.2..", ".....", "#..0#"], "puzzle": "light-up"}, "r1c4", "wrong"),
        (UNIQUE, "0.2*./..*../#*.0#", "correct"),
        (UNIQUE, "So: r1c4, r2c2", "wrong"),
        (UNIQUE, "I cannot do it.", "unreadable"),
        ("0.2*./..*../#*.0#", None, "correct"),
        (GARDEN, 2, "correct"),
        (GARDEN, 1, "wrong"),
        (GARDEN, "The answer is 2.", "correct"),
        (GARDEN, {"green": [(1, 3)], "red": [(2, 2)]}, "correct"),
    ],
)
def test_the_forms_of_an_answer(puzzle, answer, verdict):
    assessment = bulbs.check(puzzle, answer)
    assert (assessment.verdict, bool(assessment)) == (verdict, verdict == "correct")


def test_an_outcome_is_an_answer_and_cells_may_count_from_zero():
    for puzzle in [UNIQUE, GARDEN, "2x2:4c"]:
        assert bulbs.check(puzzle, bulbs.solve(puzzle)).verdict == "correct"
    assert bulbs.check(UNIQUE, [(0, 3), (1, 2), (2, 1)], origin=0).verdict == "correct"


def test_reward_is_the_verdict_of_the_command(project):
    lines = (project / "tests/cases/answers/replies.jsonl").read_text().splitlines()
    records = [record for record in map(json.loads, lines) if record.get("puzzle") == UNIQUE]
    rewards = [bulbs.reward(UNIQUE, record.get("reply")) for record in records]
    assert rewards == [float(record["expected"] == "correct") for record in records]
    assert set(rewards) == {0.0, 1.0}


@pytest.mark.parametrize("reply", [None, "", "\ud800", b"\xff", 7, object(), "r0c0, r99999999999999999999c1"])
def test_reward_never_raises_on_a_reply(reply):
    assert bulbs.reward(UNIQUE, reply) == 0.0


def test_proofs_and_suites_replace_no_file_unasked(tmp_path):
    assert bulbs.prove(UNIQUE, out=tmp_path / "proof").verdict == "unique"
    assert bulbs.check_proof(tmp_path / "proof").proves == "unique"
    with pytest.raises(bulbs.Error, match="force=True"):
        bulbs.prove("2x2:4c", out=tmp_path / "proof")
    bulbs.prove("2x2:4c", out=tmp_path / "proof", force=True)
    assert bulbs.check_proof(tmp_path / "proof").proves == "unsolvable"

    assert bulbs.suite("light-up", out=tmp_path, layout="oj").complete
    assert bulbs.check_judge_limits((tmp_path / "01.in").read_text()).legal
    with pytest.raises(bulbs.Error, match="force=True"):
        bulbs.suite("light-up", out=tmp_path)


def test_a_contest_program_is_judged(tmp_path):
    (tmp_path / "1.in").write_text(GARDEN + "\n")
    (tmp_path / "zero.py").write_text("print(0)")
    result = bulbs.judge("garden", tmp_path / "zero.py", tests=tmp_path)
    assert (result.verdict, result.tests[0].name) == ("wrong-answer", "1")
    assert bulbs.solve(result.failure.puzzles[0]).flowers > 0


def test_a_model_goes_out_and_its_solution_comes_back():
    assert "p cnf 4 " in bulbs.export("2x2:d", model="sat-cells", to="cnf")
    assert bulbs.decode("2x2:d", "s SATISFIABLE\nv 1 -2 -3 4 0\n", model="sat-cells").bulbs == [(1, 1), (2, 2)]


def test_comparisons_are_merged():
    summary = bulbs.report([bulbs.compare(board) for board in [UNIQUE, "4x4:p", "2x2:d"]], by="size")
    assert (summary.agree, len(summary.contenders[0].sizes)) == (3, 3)
    assert "native" in summary.to("csv") and summary.to("svg").startswith("<svg")


def test_results_draw_themselves_and_can_be_pickled():
    wrong = bulbs.stress("light-up", encoders=[lambda board: []])
    drawn = [
        bulbs.parse(GARDEN),
        bulbs.complete("5x3:BaBgBbBB"),
        bulbs.solve(UNIQUE),
        bulbs.solve(GARDEN),
        bulbs.check(UNIQUE, [(1, 2)]),
        bulbs.analyze(UNIQUE),
        bulbs.hint(UNIQUE),
        bulbs.audit(UNIQUE, lambda board: []),
        wrong.failures[0],
    ]
    for result in drawn:
        copy = pickle.loads(pickle.dumps(result))
        assert copy == result
        assert copy._repr_svg_() == result._repr_svg_() and "<svg" in copy._repr_svg_()
    assert pickle.loads(pickle.dumps(wrong)).failures[0].puzzles == wrong.failures[0].puzzles
    assert bulbs.solve("2x2:4c")._repr_svg_() is None


def test_a_name_stays_text_in_a_table():
    table = bulbs.compare(UNIQUE, encoders={"<b>": lambda board: []})._repr_html_()
    assert "<td>&lt;b&gt;</td>" in table and "<b>" not in table
