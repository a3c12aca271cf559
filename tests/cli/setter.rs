//! `analyze` and `generate`. Their exactness against brute force is tested in the library.

use bulbs::{Cell, Puzzle, Tile};
use itertools::Itertools;
use serde_json::json;

use crate::sandbox::{feed, run};

#[test]
fn each_verdict_has_its_cells() {
    let all_four = json!([[1, 1], [1, 2], [2, 1], [2, 2]]);
    feed("analyze --json", "../..")
        .exits(0)
        .has(json!({"verdict": "multiple", "ambiguous": all_four}));
    feed("analyze --json", "1./../##/#0")
        .exits(0)
        .has(json!({"verdict": "none", "clashing": [[1, 1]]}));
    feed("analyze --json", ".2/2.")
        .exits(0)
        .has(json!({"verdict": "unique", "redundant": [[1, 2], [2, 1]]}));
    feed("analyze --json", "0*2../..*../#+.0#")
        .exits(0)
        .has(json!({"mistakes": [[1, 2], [3, 2]]}));
}

#[test]
fn two_solutions_are_shown() {
    run("analyze 2x2:Bc")
        .exits(0)
        .says("#*\n*.\n")
        .says("#.\n.*\n");
    run("analyze 2x2:Bc --to svg").exits(0).says("<svg");
}

#[test]
fn generated_puzzles_are_unique_lean_distinct_and_reproducible() {
    let generate = |seed| {
        run(&format!(
            "generate light-up --size 8x11 --count 25 --walls 25 --seed {seed}"
        ))
        .exits(0)
    };
    let boards = generate(3).stdout;
    generate(3).prints(&boards);
    assert_ne!(generate(4).stdout, boards);
    assert!(boards.lines().all_unique() && boards.lines().all(|id| id.starts_with("11x8:")));
    feed("count --engine sat", &boards).prints(&"1\n".repeat(25));
    let redundant = feed("analyze --json", &boards)
        .exits(0)
        .objects()
        .into_iter()
        .map(|report| report["redundant"].clone());
    assert_eq!(redundant.collect_vec(), vec![json!([]); 25]);
}

/// Which of the four motions leave the walls of every board where they were: the mirror from left
/// to right, the one from top to bottom, the half turn and the quarter turn.
fn symmetries(boards: &[Puzzle]) -> [bool; 4] {
    [0, 1, 2, 3].map(|motion| {
        boards.iter().all(|puzzle| {
            let Puzzle::LightUp(board) = puzzle else {
                panic!("{puzzle:?}")
            };
            board.white_cells().all(|cell| {
                let (row, column) = (cell.row(), cell.column());
                let (below, beside) = (board.rows() + 1 - row, board.columns() + 1 - column);
                let (row, column) = [
                    (row, beside),
                    (below, column),
                    (below, beside),
                    (column, below),
                ][motion];
                board.tile(Cell::new(row, column)) == Some(Tile::White)
            })
        })
    })
}

#[test]
fn walls_have_the_symmetry_that_was_asked_for_and_no_other() {
    for (symmetry, sizes, expected) in [
        ("none", ["7x7", "6x9"], [false, false, false, false]),
        ("mirror", ["7x7", "9x6"], [true, false, false, false]),
        ("half-turn", ["7x7", "6x9"], [false, false, true, false]),
        ("two-mirrors", ["7x7", "6x9"], [true, true, true, false]),
        ("quarter-turn", ["7x7", "8x8"], [false, false, true, true]),
    ] {
        for (size, kind) in sizes
            .into_iter()
            .cartesian_product(["", "--ambiguous", "--unsolvable"])
        {
            let generate =
                format!("generate light-up --size {size} --count 10 --symmetry {symmetry} {kind}");
            let text = run(&generate).exits(0).stdout;
            let boards: Vec<_> = bulbs::Reader::new(text.as_bytes())
                .map(|entry| entry.unwrap().into_puzzle())
                .collect();
            assert_eq!(
                (boards.len(), symmetries(&boards)),
                (10, expected),
                "{generate}"
            );
        }
    }
}

#[test]
fn test_data_is_what_was_asked_for() {
    for (flag, count) in [("--unsolvable", "0\n"), ("--ambiguous", "2+\n")] {
        let boards = run(&format!("generate light-up --size 7x7 --count 20 {flag}"))
            .exits(0)
            .stdout;
        feed("count --limit 2 --engine sat", &boards).prints(&count.repeat(20));
    }
}

#[test]
fn a_generated_garden_is_legal_for_the_judge() {
    let garden = run("generate garden --size 6x9 --green 2 --red 3 --sites 7 --lakes 30")
        .exits(0)
        .stdout;
    let (header, ground) = garden.split_once('\n').unwrap();
    assert_eq!(
        (
            header,
            ground.matches('2').count(),
            ground.matches('0').count()
        ),
        ("6 9 2 3", 7, 16)
    );
    feed("compare", &garden).exits(0);
}

#[test]
fn a_request_that_cannot_be_met_ends_with_a_message() {
    for (request, cause) in [
        ("light-up --size 5x5 --walls 0", "found no 5x5 board"),
        (
            "light-up --size 4x5 --symmetry quarter-turn",
            "needs a square",
        ),
        ("garden --size 2x2 --sites 9", "room for 3 sites"),
        ("garden --size 1x2 --lakes 0 --count 2", "found only 1"),
    ] {
        run(&format!("generate {request}")).exits(2).remarks(cause);
    }
}
