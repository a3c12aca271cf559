use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::base::grid::Size;
use crate::base::random::seeded;
use crate::light_up::families as boards;
use crate::light_up::rules::all_solutions;
use crate::light_up::{Board, Marks, Position};
use crate::{BoardGenerator, Cell, Difficulty, Limits, Puzzle, grade};

fn walk(position: &Position) -> Advice {
    Hinter::new()
        .all(true)
        .limits(Limits::new().time(None))
        .run(position)
        .unwrap()
        .complete()
        .unwrap()
}

fn graded(board: &Board) -> Option<Difficulty> {
    grade(board, &Limits::new().time(None))
        .unwrap()
        .complete()
        .unwrap()
}

#[test]
fn every_step_holds_in_every_solution() {
    let mut seen = Vec::new();
    for seed in 0..2500 {
        let rng = &mut seeded(100, seed);
        let size = Size::new(rng.random_range(3..=5), rng.random_range(3..=6));
        let board = boards::any_family(rng, size, true);
        let all = all_solutions(&board);
        let (played, share) = (all.choose(rng), [0.0, 0.1, 0.3][seed as usize % 3]);
        let mark = |cell| {
            let is_slip = rng.random_ratio(1, 12);
            rng.random_bool(share).then(|| {
                (
                    cell,
                    played.is_some_and(|bulbs| bulbs.contains(&cell)) != is_slip,
                )
            })
        };
        let marks: Marks = board.whites().filter_map(mark).collect();
        let kept = all
            .iter()
            .filter(|bulbs| marks.verify(&board, bulbs).is_ok())
            .collect_vec();
        let advice = walk(&Position {
            board: board.clone(),
            marks: marks.clone(),
        });
        assert_eq!(graded(&board).is_some(), all.len() == 1, "{board:?}");
        let mut known = marks.clone();
        for step in &advice.steps {
            let added = Marks {
                bulbs: size.indexes(&step.bulbs),
                dots: size.indexes(&step.dots),
            };
            assert!(
                !added.is_empty() && added.iter().all(|mark| !known.iter().contains(&mark)),
                "{step:?}"
            );
            assert!(
                kept.iter().all(|bulbs| added.verify(&board, bulbs).is_ok()),
                "{step:?} on {board:?}"
            );
            known = known.iter().chain(added.iter()).sorted().collect();
            seen.push(step.difficulty.to_string());
        }
        let is_in_all = |cell: &usize| kept.iter().all(|bulbs| bulbs.contains(cell));
        match advice.status {
            HintStatus::Unsolvable => assert!(all.is_empty()),
            HintStatus::Mistake => {
                assert!(!all.is_empty() && kept.is_empty() && !advice.mistakes.is_empty())
            }
            HintStatus::Solved => assert_eq!(kept, [&known.bulbs]),
            HintStatus::Ambiguous => {
                assert!(
                    kept.len() > 1
                        && board
                            .whites()
                            .filter(is_in_all)
                            .eq(known.bulbs.iter().copied())
                );
            }
            status => assert!(status == HintStatus::Stuck && !kept.is_empty()),
        }
        assert!(kept.is_empty() <= advice.steps.is_empty());
        seen.push(advice.status.to_string());
    }
    let counts = seen.into_iter().counts();
    for kind in [
        "easy",
        "medium",
        "hard",
        "expert",
        "extreme",
        "solved",
        "ambiguous",
        "mistake",
        "unsolvable",
    ] {
        assert!(counts.get(kind) >= Some(&3), "{kind} in {counts:?}");
    }
}

#[test]
fn the_grade_is_that_of_the_hardest_step_and_of_the_turned_board() {
    let mut grades = Vec::new();
    for puzzle in BoardGenerator::new(9, 11)
        .series(101, 150, &Limits::new().time(None))
        .unwrap()
    {
        let Puzzle::LightUp(board) = puzzle.unwrap() else {
            panic!("not a board")
        };
        let turned = boards::of_tiles(Size::new(11, 9), |cell| {
            board.tiles[board.size.index_at((8 - cell % 9, cell / 9))]
        });
        let advice = walk(&board.clone().into());
        assert_eq!(advice.status, HintStatus::Solved);
        assert_eq!(
            [graded(&board), graded(&turned)],
            [advice.steps.iter().map(|step| step.difficulty).max(); 2]
        );
        grades.extend(graded(&board));
    }
    assert!(grades.into_iter().unique().count() >= 4);
}

#[test]
fn the_familiar_patterns_are_named() {
    for (grid, text) in [
        (
            "...../...../..3../...../.....",
            "A bulb at r2c2, on a corner of the 3 at r3c3, would light two of its free sides, leaving too few. \
             So r2c2 stays empty.",
        ),
        (
            "+../.../+##",
            "The only free cell that can light r3c1 is r2c1, so a bulb goes there.",
        ),
        (
            "+.#/..#/###",
            "A bulb at r2c2 would see r1c2 and r2c1, the only free cells that can light r1c1. So r2c2 stays empty.",
        ),
        (
            "..../.1../..1./....",
            "The 1 at r3c3 and the 1 at r2c2 are on a diagonal.",
        ),
    ] {
        let position: Position = grid.parse().unwrap();
        let position = if grid.contains('1') {
            Position::new(position.board, [], [Cell::new(1, 2), Cell::new(2, 1)]).unwrap()
        } else {
            position
        };
        let texts = walk(&position)
            .steps
            .into_iter()
            .map(|step| step.text)
            .collect_vec();
        assert!(texts.iter().any(|said| said.starts_with(text)), "{texts:?}");
    }
}

#[test]
fn of_equal_hints_the_nearest_comes() {
    let position = "0.#.0/..#..".parse().unwrap();
    let clue = |column| {
        Hinter::new()
            .near(Cell::new(2, column))
            .run(&position)
            .unwrap()
            .value
            .steps[0]
            .because
            .clone()
    };
    assert_eq!([clue(1), clue(5)], [[Cell::new(1, 1)], [Cell::new(1, 5)]]);
}

/// Eight rows that each need a bulb cross eight columns. That the ninth row has none there takes
/// counting.
#[test]
fn what_needs_counting_is_stuck() {
    let mut board = boards::pigeonhole(8);
    let ninth = board.size.index_at((8, 0));
    board.tiles[ninth] = crate::Tile::Wall;
    assert_eq!(walk(&board.into()).status, HintStatus::Stuck);
}
