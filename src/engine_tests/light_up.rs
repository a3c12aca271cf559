//! Every model is tested on all boards of up to 6 cells, and on seeded ones of up to 6x6 with
//! counts and objectives, and of up to 12x12 for solvability.

use std::ops::ControlFlow;

use itertools::Itertools;
use rand::RngExt;
use rustc_hash::FxHashSet;

use super::{cases, solvers, variant};
use crate::base::budget::Budget;
use crate::base::grid::Size;
use crate::base::random::seeded;
use crate::formula::Backend;
use crate::light_up::families as boards;
use crate::light_up::native::decompose;
use crate::light_up::rules::all_solutions;
use crate::puzzle::PuzzleKind::LightUp;
use crate::solve::Workspace;
use crate::{Board, Count, Objective, Puzzle, Solver, Status, Tile};

fn assert_exact(solver: &Solver, board: &Board, solutions: &[Vec<usize>]) {
    let context = format!("{solver:?} on {board:?}");
    for limit in [2, 12] {
        assert_eq!(
            solver.count(board, Some(limit)).unwrap().complete(),
            Ok(Count::up_to(limit, solutions.len() as u64)),
            "{context}"
        );
    }
    let sizes = || solutions.iter().map(Vec::len);
    for (objective, best) in [
        (Objective::Any, None),
        (Objective::Fewest, sizes().min()),
        (Objective::Most, sizes().max()),
    ] {
        let outcome = solver
            .clone()
            .objective(objective)
            .solve(&board.clone().into())
            .unwrap();
        assert_eq!(
            outcome.status(),
            if solutions.is_empty() {
                Status::Unsolvable
            } else {
                Status::Solved
            },
            "{context}"
        );
        if let Some(bulbs) = outcome.bulb_indexes() {
            assert!(
                solutions.iter().any(|solution| solution == bulbs),
                "{context}"
            );
            assert!(
                best.is_none_or(|best| best == bulbs.len()),
                "{objective} of {context}"
            );
        }
    }
}

/// The tables are forced on. The native engine would not set them up for so small a board.
fn assert_tables_exact(board: &Board, solutions: &[Vec<usize>]) {
    let (unlimited, sizes) = (&Budget::default(), || solutions.iter().map(Vec::len));
    assert_eq!(
        decompose::count(board.into(), decompose::REACH, unlimited),
        Ok(solutions.len().into()),
        "{board:?}"
    );
    for (objective, best) in [
        (Objective::Fewest, sizes().min()),
        (Objective::Most, sizes().max()),
    ] {
        let bulbs = decompose::optimum(board.into(), objective, unlimited).unwrap();
        assert_eq!(
            bulbs.as_ref().map(Vec::len),
            best,
            "{objective} of {board:?}"
        );
        assert!(
            bulbs.is_none_or(|bulbs| solutions.contains(&bulbs)),
            "{objective} of {board:?}"
        );
    }
}

/// Every board of one shape whose tiles come from `tiles`.
fn all_boards(size: Size, tiles: &[Tile]) -> impl Iterator<Item = Board> {
    std::iter::repeat_n(tiles.iter().copied(), size.area())
        .multi_cartesian_product()
        .map(move |tiles| Board { size, tiles })
}

/// Over half a million boards, so the models are called directly, without a thread for each.
#[test]
fn every_board_of_up_to_six_cells() {
    let tiles: Vec<_> = [Tile::White, Tile::Wall]
        .into_iter()
        .chain((0..=4).map(Tile::Clue))
        .collect();
    let sizes =
        (1..=6).flat_map(|rows| (1..=6 / rows).map(move |columns| Size::new(rows, columns)));
    let models: Vec<_> = solvers(LightUp)
        .iter()
        .filter_map(|solver| solver.model_for_boards())
        .collect();
    let check = |half: usize| {
        let (mut workspace, unlimited) = (Workspace::default(), Budget::default());
        for board in sizes
            .clone()
            .flat_map(|size| all_boards(size, &tiles))
            .skip(half)
            .step_by(2)
        {
            let expected: FxHashSet<_> = all_solutions(&board).into_iter().collect();
            // The lower limit takes the native engine's other search.
            for limit in [2, u64::MAX] {
                let count = workspace.count(&board, limit, &unlimited, |_| ());
                assert_eq!(
                    count.complete().ok(),
                    Some(limit.min(expected.len() as u64)),
                    "{board:?}"
                );
            }
            for model in &models {
                let mut found = FxHashSet::default();
                let count = model.count(
                    &board,
                    u64::MAX,
                    &mut Backend::new(unlimited.clone()),
                    |bulbs| {
                        found.insert(bulbs.to_vec());
                        ControlFlow::Continue(())
                    },
                );
                assert_eq!(
                    (count, &found),
                    (Ok(expected.len() as u64), &expected),
                    "{model:?} on {board:?}"
                );
            }
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(|| check(0));
        check(1);
    });
}

#[test]
fn seeded_boards_with_counts_and_objectives() {
    let mut solvers = solvers(LightUp);
    solvers.push(variant("sat-cells", "objective", r#""totalizer""#));
    let mut unsolvable = 0;
    for seed in 0..150 {
        let rng = &mut seeded(10, seed);
        let size = Size::new(rng.random_range(1..=6), rng.random_range(2..=6));
        let board = boards::any_family(rng, size, true);
        let solutions = all_solutions(&board);
        unsolvable += usize::from(solutions.is_empty());
        solvers
            .iter()
            .for_each(|solver| assert_exact(solver, &board, &solutions));
        assert_tables_exact(&board, &solutions);
    }
    assert!((20..130).contains(&unsolvable), "{unsolvable}");
}

#[test]
fn many_more_boards_for_the_native_engine() {
    for seed in 0..2500 {
        let rng = &mut seeded(11, seed);
        let size = Size::new(rng.random_range(3..=5), rng.random_range(3..=5));
        let board = boards::any_family(rng, size, true);
        let solutions = all_solutions(&board);
        assert_exact(&super::strict(), &board, &solutions);
        assert_tables_exact(&board, &solutions);
    }
}

/// Too large for the brute force: planted boards must be solved, and all must agree on the others.
#[test]
fn larger_boards() {
    for seed in 0..60 {
        let rng = &mut seeded(12, seed);
        let size = Size::new(rng.random_range(7..=12), rng.random_range(7..=12));
        let puzzle = Puzzle::from(boards::any_family(rng, size, seed % 2 == 1));
        let statuses: Vec<_> = solvers(LightUp)
            .iter()
            .map(|solver| solver.solve(&puzzle).unwrap().status())
            .dedup()
            .collect();
        assert!(
            statuses == [Status::Solved] || seed % 2 == 1 && statuses == [Status::Unsolvable],
            "{statuses:?} on {puzzle:?}"
        );
    }
}

#[test]
fn boards_on_which_matching_alone_fails() {
    for (_, text, _) in cases("light-up") {
        let board: Board = text.parse().unwrap();
        let solutions = all_solutions(&board);
        assert!(!solutions.is_empty());
        solvers(LightUp)
            .iter()
            .for_each(|solver| assert_exact(solver, &board, &solutions));
        assert_tables_exact(&board, &solutions);
    }
}
