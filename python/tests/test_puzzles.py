"""Reading, writing and keeping puzzles."""

import io
import pickle

import bulbs
import pytest

UNIQUE = "5x3:0a2gBb0B"


@pytest.mark.parametrize("text", [UNIQUE, "1x1:0", "1x1:a", "1x3:1a1", "0+2*./...../#..0#", "2 3 1 1\n1 1 2\n1 2 1"])
def test_a_puzzle_survives_pickle_and_json(text):
    puzzle = bulbs.parse(text)
    assert {puzzle, pickle.loads(pickle.dumps(puzzle)), bulbs.parse(puzzle.to("json"))} == {puzzle}


def test_puzzles_are_equal_across_formats_but_not_across_marks():
    board = bulbs.parse(UNIQUE)
    assert board.to("puzz.link") == "https://puzz.link/p?akari/5/3/5ck.h0./"
    assert board == bulbs.parse(board.to("puzz.link")) != bulbs.parse("0.2*./...../#..0#")


def test_marks_are_kept_or_warned_of():
    with pytest.warns(bulbs.Caveat, match="keep_marks") as caught:
        assert bulbs.solve("0*2../...../#..0#").status == "solved"
    assert caught[0].filename == __file__
    assert bulbs.solve("0*2../...../#..0#", keep_marks=True).status == "unsolvable"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it(tmp_path, encoding):
    path = tmp_path / "boards.txt"
    path.write_bytes(f"{UNIQUE}\r\n4x4:p\r\n".encode(encoding))
    expected = [bulbs.parse(UNIQUE), bulbs.parse("4x4:p")]
    with path.open("rb") as binary, path.open(encoding=encoding) as text:
        assert [list(bulbs.read(file)) for file in [path, str(path), binary, text]] == [expected] * 4


def test_reading_is_lazy():
    file = io.BytesIO(f"{UNIQUE}\n".encode() * 1_000_000)
    next(bulbs.read(file))
    assert file.tell() < 1_000_000


def test_a_bad_line_is_named_and_the_next_is_read():
    puzzles = bulbs.read(io.StringIO(f"{UNIQUE}\n5x3:0\n4x4:p\n"))
    next(puzzles)
    with pytest.raises(bulbs.Error, match="<file>:2: "):
        next(puzzles)
    assert next(puzzles).rows == 4


def test_an_exception_of_the_file_comes_out_as_itself():
    with pytest.raises(UnicodeDecodeError):
        list(bulbs.read(io.TextIOWrapper(io.BytesIO(b"\xff\xff"), encoding="utf-8")))


@pytest.mark.parametrize(
    ("call", "exception", "cause"),
    [
        (lambda: bulbs.parse(""), bulbs.Error, "<text>"),
        (lambda: bulbs.parse(7), TypeError, "not int"),
        (lambda: bulbs.parse("4x4:p\n2x2:d"), bulbs.Error, "several puzzles"),
        (lambda: bulbs.parse(UNIQUE).to("pdf"), bulbs.Error, "the formats are"),
        (lambda: bulbs.read("no-such-file"), FileNotFoundError, "no-such-file"),
        (lambda: bulbs.solve(None), TypeError, "expected a Puzzle"),
        (lambda: bulbs.solve(UNIQUE, engine="quantum"), bulbs.Error, "engine: .* not one of native, sat"),
        (lambda: bulbs.solve(UNIQUE, model="no.toml"), bulbs.Error, "no.toml: there is no such file"),
        (lambda: bulbs.solve(UNIQUE, time_limit=-1), bulbs.Error, "time_limit: "),
        (lambda: bulbs.solve(UNIQUE, time_limit="1"), TypeError, "time_limit: "),
        (lambda: bulbs.solve(UNIQUE, threads=0), bulbs.Error, "threads: "),
        (lambda: bulbs.count(UNIQUE, limit=-1), bulbs.Error, "limit: "),
        (lambda: bulbs.hint("2 3 1 1\n1 1 2\n1 2 1"), bulbs.Error, "this is a garden"),
        (lambda: bulbs.check(UNIQUE, [(0, 3)]), bulbs.Error, "count from 1"),
        (lambda: bulbs.check(UNIQUE, [1, 2]), TypeError, "an answer is cells"),
        (lambda: bulbs.audit(UNIQUE), bulbs.Error, "a model or an encoder"),
        (lambda: bulbs.generate("sudoku", size=9), bulbs.Error, "light-up, garden"),
        (lambda: bulbs.generate("light-up", size=(0, 5)), bulbs.Error, "0"),
        (lambda: bulbs.generate("garden", size=9, walls=20), bulbs.Error, "walls is not for garden"),
    ],
)
def test_a_bad_argument_raises_with_its_cause(call, exception, cause):
    with pytest.raises(exception, match=cause):
        call()
