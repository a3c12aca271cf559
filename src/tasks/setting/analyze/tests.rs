use rand::RngExt;

use super::*;
use crate::base::budget::Limits;
use crate::base::grid::Size;
use crate::base::random::seeded;
use crate::light_up::families as boards;
use crate::light_up::rules::all_solutions;
use crate::light_up::{Board, Marks, Position, Tile};
use crate::{BoardGenerator, Cell, Count, Puzzle, Solver};

fn solutions_keeping(board: &Board, keep: impl Fn(usize) -> bool) -> usize {
    let mut erased = board.clone();
    board
        .clues()
        .filter(|&(clue, _)| !keep(clue))
        .for_each(|(clue, _)| erased.tiles[clue] = Tile::Wall);
    all_solutions(&erased).len()
}

#[test]
fn brute_force_gives_the_same_report() {
    let mut seen = [0; 3];
    for seed in 0..900 {
        let rng = &mut seeded(6, seed);
        let size = Size::new(rng.random_range(2..=4), rng.random_range(2..=5));
        let board = boards::any_family(rng, size, true);
        let (bulbs, dots) = board
            .whites()
            .filter(|cell| cell % 3 != 0)
            .partition(|_| rng.random());
        let marks = Marks { bulbs, dots };
        let position = Position {
            board: board.clone(),
            marks: marks.clone(),
        };
        let report = analyze(&position, &Limits::new().time(None))
            .unwrap()
            .complete()
            .unwrap();
        let clash = size.indexes(&report.clashing);

        let all = all_solutions(&board);
        let occurs =
            |cell: &usize, has_bulb| all.iter().any(|bulbs| bulbs.contains(cell) == has_bulb);
        let whites =
            |wanted: &dyn Fn(&usize) -> bool| board.whites().filter(wanted).collect::<Vec<_>>();
        let is_mistake = |cell: &usize| {
            marks.bulbs.contains(cell) && !occurs(cell, true)
                || marks.dots.contains(cell) && !occurs(cell, false)
        };
        let clues = board.clues().map(|(clue, _)| clue);
        let redundant = clues.filter(|&clue| {
            all.len() == 1 && solutions_keeping(&board, |other| other != clue) == 1
        });
        assert_eq!(
            report.verdict,
            [
                Solvability::None,
                Solvability::Unique,
                Solvability::Multiple
            ][all.len().min(2)]
        );
        assert_eq!(
            size.indexes(&report.ambiguous),
            whites(&|cell| occurs(cell, true) && occurs(cell, false)),
            "{board:?}"
        );
        let mistakes = size.indexes(&report.mistakes);
        assert!(
            whites(&is_mistake)
                .iter()
                .all(|cell| mistakes.contains(cell)),
            "{board:?}"
        );
        let can_stand = |kept: &dyn Fn(usize) -> bool| {
            all.iter().any(|bulbs| {
                marks
                    .iter()
                    .all(|(cell, has_bulb)| !kept(cell) || bulbs.contains(&cell) == has_bulb)
            })
        };
        assert_eq!(
            can_stand(&|cell| !mistakes.contains(&cell)),
            !all.is_empty(),
            "{board:?} with {marks:?}"
        );
        let has_joint_mistake = !all.is_empty() && !can_stand(&|cell| !is_mistake(&cell));
        assert_eq!(
            mistakes != whites(&is_mistake),
            has_joint_mistake,
            "{board:?} with {marks:?}"
        );
        assert_eq!(
            size.indexes(&report.redundant),
            redundant.collect::<Vec<_>>(),
            "{board:?}"
        );
        assert_eq!(
            solutions_keeping(&board, |clue| clash.contains(&clue)) == 0,
            all.is_empty()
        );
        for &needed in &clash {
            assert_ne!(
                solutions_keeping(&board, |clue| clue != needed && clash.contains(&clue)),
                0
            );
        }
        seen[all.len().min(2)] += 1;
    }
    assert!(seen.iter().all(|&boards| boards > 80), "{seen:?}");
}

/// Too large for the brute force, so each cell and each clue gets a count on the whole board.
#[test]
fn local_searches_agree_with_whole_ones() {
    let (solver, limits) = (
        Solver::new().limits(crate::Limits::new().time(None)),
        Limits::new().time(None),
    );
    for seed in 0..12 {
        let board = boards::any_family(&mut seeded(94, seed), Size::new(22, 19), false);
        let varies = |&cell: &Cell| {
            [(Some(cell), None), (None, Some(cell))]
                .into_iter()
                .all(|(bulb, dot)| {
                    let position = Position::new(board.clone(), bulb, dot).unwrap();
                    solver.solve_position(&position).unwrap().bulbs().is_some()
                })
        };
        let report = analyze(&board.clone().into(), &limits)
            .unwrap()
            .complete()
            .unwrap();
        assert_eq!(
            report.ambiguous,
            board.white_cells().filter(varies).collect::<Vec<_>>(),
            "{board:?}"
        );
    }
    for puzzle in BoardGenerator::new(30, 25)
        .keep_clues(true)
        .series(1, 4, &limits)
        .unwrap()
    {
        let Puzzle::LightUp(board) = puzzle.unwrap() else {
            panic!("not a board")
        };
        let is_redundant = |&clue: &usize| {
            let mut erased = board.clone();
            erased.tiles[clue] = Tile::Wall;
            *solver.count(&erased, Some(2)).unwrap().value() == Count::up_to(2, 1)
        };
        let redundant: Vec<_> = board
            .clues()
            .map(|(clue, _)| clue)
            .filter(is_redundant)
            .collect();
        let report = analyze(&board.clone().into(), &limits)
            .unwrap()
            .complete()
            .unwrap();
        assert_eq!(report.redundant, board.size.cells(&redundant), "{board:?}");
        assert!((1..board.clues().count()).contains(&redundant.len()));
    }
}

/// Every rival there has to move two bulbs, and a careless search meets a pigeonhole instead.
#[test]
fn an_empty_square_takes_little_work() {
    let board: Board = format!("26x26:{}", "z".repeat(26)).parse().unwrap();
    let report = analyze(&board.into(), &Limits::of_polls(2000)).unwrap();
    assert_eq!(
        (report.stop(), report.value().ambiguous.len()),
        (None, 26 * 26)
    );
}
