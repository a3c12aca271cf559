//! `hint`, grades and booklets. That every step is true is tested in the library.

use bulbs::{Board, Tile};
use serde_json::json;

use crate::sandbox::{feed, includes, run};

#[test]
fn each_status_has_its_exit() {
    for (grid, status, exit) in [
        ("0.2../...../#..0#", "step", 0),
        ("0.2*./..*../#*.0#", "solved", 0),
        ("../..", "ambiguous", 0),
        ("0*2../...../#..0#", "mistake", 1),
        ("1./../##/#0", "unsolvable", 1),
    ] {
        feed("hint --json", grid)
            .exits(exit)
            .has(json!({"status": status}));
    }
}

#[test]
fn a_hint_gives_away_only_its_step() {
    let step = json!({"rule": "clue-full", "difficulty": "easy", "bulbs": [], "dots": [[1, 2], [2, 1]], "because": [[1, 1]]});
    run("hint 5x3:0a2gBb0B --json").has(json!({"steps": [step]}));
    feed("hint", "0*2../...../#..0#")
        .says("the mark at r1c2 is wrong")
        .says("1  0 [*] 2");
    feed("hint --json", "*.*/.../...")
        .exits(1)
        .has(json!({"mistakes": [[1, 1], [1, 3]], "steps": []}));
    feed("hint", "*.*/.../...").says("cannot all be right");
}

#[test]
fn a_walk_through_is_text_or_a_page() {
    run("hint 5x3:0a2gBb0B --all")
        .exits(0)
        .says("\n2. ")
        .says("solved: ");
    run("hint 5x3:0a2gBb0B --all --to html")
        .exits(0)
        .says("<b>Step 2, easy.</b>")
        .says("</html>");
    run("hint 5x3:0a2gBb0B --to svg")
        .exits(0)
        .says("allows no bulb");
    run("hint 5x3:0a2gBb0B --all --to svg")
        .exits(2)
        .remarks("--to html");
}

#[test]
fn analyze_grades_and_can_keep_the_solution_to_itself() {
    run("analyze 5x3:0a2gBb0B --json").has(json!({"difficulty": "easy", "digits": "1"}));
    run("analyze 4x4:p --json").has(json!({"difficulty": null, "digits": "24"}));
    run("analyze 5x3:0a2gBb0B 4x4:p 2x2:1c --grade")
        .exits(0)
        .prints("easy\nmultiple\nnone\n");
    run("analyze 5x3:0a2gBb0B --no-solution --json")
        .has(json!({"verdict": "unique", "solutions": []}));
    assert!(
        !run("analyze 5x3:0a2gBb0B --no-solution")
            .stdout
            .contains('*')
    );
}

#[test]
fn check_tells_an_unfinished_board_from_a_wrong_one() {
    feed("check", "0+2*./...../#..0#")
        .exits(1)
        .says("unfinished: no mistake so far");
    feed("check --json", "0+2*./...../#..0#")
        .exits(1)
        .has(json!({"verdict": "wrong", "unfinished": true}));
    for wrong in [
        "0.2*./.+..*/#..0#",
        "0.2*./..+../#..0#",
        "0*2../...../#..0#",
    ] {
        assert!(
            !feed("check", wrong)
                .exits(1)
                .says("wrong: ")
                .stdout
                .contains("unfinished")
        );
    }
}

#[test]
fn a_puzzle_has_the_grade_that_was_asked_for() {
    for grade in ["easy", "medium", "hard", "expert"] {
        let boards = run(&format!(
            "generate light-up --size 10x10 --count 6 --walls 22 --difficulty {grade}"
        ))
        .exits(0)
        .stdout;
        feed("count --engine sat", &boards).prints(&"1\n".repeat(6));
        assert!(
            feed("analyze --json", &boards)
                .objects()
                .iter()
                .all(|it| includes(it, &json!({"difficulty": grade})))
        );
        for board in boards.lines().map(|id| id.parse::<Board>().unwrap()) {
            let turned = |cell: bulbs::Cell| {
                board.tile(bulbs::Cell::new(11 - cell.row(), 11 - cell.column()))
            };
            assert_eq!(
                board
                    .white_cells()
                    .filter(|&cell| turned(cell) == Some(Tile::White))
                    .count(),
                78
            );
        }
    }
    run("generate light-up --size 2x2 --difficulty expert")
        .exits(2)
        .remarks("found no");
    run("generate light-up --size 9x9 --difficulty hard --ambiguous").exits(2);
}

#[test]
fn drawn_walls_are_completed_or_shown_loose() {
    let drawn = ".#...../...#..2/.#...../..#.#../.....#./#..#.../.....#.";
    let done = feed("generate light-up --complete - --to text", drawn)
        .exits(0)
        .stdout;
    feed("count", &done).prints("1\n");
    let keeps = |(old, new): (char, char)| old == new || old == '#' && new.is_ascii_digit();
    assert!(
        drawn
            .replace('/', "\n")
            .chars()
            .zip(done.chars())
            .all(keeps),
        "{done}"
    );
    run("generate light-up --complete 2x2:d")
        .exits(1)
        .remarks("no numbering")
        .remarks("r1c1, r1c2, r2c1, r2c2");
    run("generate light-up --complete 2x2:4c")
        .exits(1)
        .remarks("no solution");
}

#[test]
fn a_booklet_has_the_puzzles_and_then_their_solutions() {
    for command in ["convert", "solve"] {
        let page = run(&format!("{command} 5x3:0a2gBb0B 4x4:p --to html"))
            .exits(0)
            .remarks("several solutions")
            .stdout;
        let (puzzles, solutions) = page.split_once("<h2>Solutions</h2>").unwrap();
        assert!(puzzles.contains("<b>Puzzle 1.</b> 3x5, easy") && !puzzles.contains("<circle"));
        assert_eq!(
            (
                solutions.matches("<circle").count(),
                page.matches("<html").count()
            ),
            (7, 1)
        );
    }
    run("generate garden --size 5x5 --count 2 --to html")
        .exits(0)
        .says("Puzzle 2")
        .says("flower");
}

#[test]
fn neither_the_board_nor_the_marks_get_the_blame_of_the_other() {
    feed("check", "4../.../...")
        .exits(1)
        .says("the board has no solution at all");
    feed("check", "0+2*./+.*../#+.0#")
        .exits(1)
        .says("no solution keeps all these marks")
        .says("[+]");
    feed("solve --keep-marks --to html", "0*2../...../#..0#")
        .exits(1)
        .remarks("no solution that keeps its marks");
}
