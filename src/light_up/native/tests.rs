//! Holds the engine's reasoning, not only its answers, against brute force.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};

use fearless_simd::Level;
use itertools::Itertools;
use rand::RngExt;

use super::Native;
use super::cdcl::Audit;
use super::opening::Opening;
use super::quick::compact;
use crate::base::budget::Budget;
use crate::base::grid::Size;
use crate::base::random::{Rng, seeded};
use crate::engine_tests::vector_levels;
use crate::light_up::families as boards;
use crate::light_up::rules::{Referee, all_solutions};
use crate::light_up::{Board, Instance, Marks, Objective};
use crate::{Count, Engine, Solver};

fn replayed_count(native: &mut Native, board: &Board, limit: u64) -> u64 {
    let replay = |bulbs: &[usize]| {
        assert_eq!(Referee::default().verify(board, bulbs), Ok(()), "{board:?}");
        Continue(())
    };
    native
        .count(board, limit, &Budget::default(), replay)
        .complete()
        .unwrap()
}

#[test]
fn no_conflict_excludes_a_solution() {
    let mut conflicts = 0;
    let mut native = Native::default();
    for seed in 0..1500 {
        let rng = &mut seeded(1, seed);
        let size = Size::new(rng.random_range(3..=5), rng.random_range(4..=6));
        let board = if seed % 2 == 0 {
            boards::planted(rng, size, 0.15, 0.7)
        } else {
            boards::crowded_runs(rng, size)
        };
        let solutions = all_solutions(&board);
        for mark in board.whites().cartesian_product([false, true]) {
            let marks = &Marks::from_iter([mark]);
            let solutions = solutions
                .iter()
                .filter(|bulbs| marks.verify(&board, bulbs).is_ok())
                .cloned()
                .collect_vec();
            let is_solvable = !solutions.is_empty();
            native.search.audit = Some(Audit {
                solutions,
                conflicts: 0,
            });
            // A limit above two passes over the quick searches, and the first solution ends the
            // count.
            let instance = Instance {
                board: &board,
                marks,
            };
            let count = native.count(instance, 3, &Budget::default(), |_| Break(()));
            assert_eq!(count.complete(), Ok(is_solvable.into()), "{board:?}");
            conflicts += native.search.audit.take().unwrap().conflicts;
        }
    }
    assert!(conflicts > 500, "only {conflicts} conflicts were audited");
}

#[test]
fn matching_refutes_pigeonholes_with_little_work() {
    let work = |native: &Native| native.search.work();
    let mut native = Native::default();
    for holes in [3, 12, 50] {
        let finding = native.solve(
            &boards::pigeonhole(holes),
            Objective::Any,
            &Budget::default(),
        );
        assert_eq!(finding.complete(), Ok(None));
        assert!(
            work(&native) < 1_000_000,
            "{} facts for {holes} holes",
            work(&native)
        );
    }
}

#[test]
fn counts_survive_forgetting_nogoods() {
    let empty: Board = "8x8:zzl".parse().unwrap();
    assert_eq!(
        Native::default()
            .count(&empty, u64::MAX, &Budget::default(), |_| Continue(()))
            .complete(),
        Ok(40320)
    );
}

/// Boards this large take the short backjumps that small ones never do.
#[test]
fn large_planted_boards_are_solved() {
    let mut native = Native::default();
    for (seed, (walls, numbered)) in (0..).zip([(0.2, 0.3), (0.1, 0.5), (0.3, 0.4), (0.2, 1.0)]) {
        let board = boards::planted(&mut seeded(2, seed), Size::new(150, 150), walls, numbered);
        assert_eq!(replayed_count(&mut native, &board, 20), 20);
    }
}

/// Every shape that fits in a word, to the last bit, against the general search.
#[test]
fn both_searches_count_alike() {
    let mut native = Native::default();
    for seed in 0..6000 {
        let rng = &mut seeded(7, seed);
        let size = Size::new(rng.random_range(1..=10), rng.random_range(1..=10));
        let board = boards::any_family(rng, size, true);
        let [small, general] = [2, 3].map(|limit| replayed_count(&mut native, &board, limit));
        assert_eq!(small, general.min(2), "{board:?}");
    }
}

#[test]
fn the_compact_search_counts_as_the_general_one_at_every_width() {
    let mut native = Native::default();
    let mut opening = Opening::default();
    let mut seen = BTreeSet::new();
    for seed in 0..1500 {
        let rng = &mut seeded(10, seed);
        let size = Size::new(rng.random_range(8..=34), rng.random_range(8..=34));
        let walls = rng.random_range(0.1..0.35);
        let numbered = rng.random_range(0.5..1.3_f64).min(1.0);
        let mut board = boards::planted(rng, size, walls, numbered);
        if seed % 2 == 0 {
            boards::nudge_a_clue(rng, &mut board);
        }
        let count = replayed_count(&mut native, &board, 3).min(2);
        for limit in [1, 2] {
            assert_eq!(
                replayed_count(&mut native, &board, limit),
                count.min(limit),
                "{board:?}"
            );
        }
        if opening.settle((&board).into()).is_ok() {
            let mut found = vector_levels()
                .into_iter()
                .map(|level| compact::search(level, &opening, 2));
            let Some(solutions) = found.all_equal_value().unwrap() else {
                continue;
            };
            assert!(solutions.iter().all_unique(), "{board:?}");
            let words = opening.dark_count().div_ceil(64).next_power_of_two();
            seen.insert((words, count));
        }
    }
    assert!(
        [1, 2, 4, 8]
            .into_iter()
            .cartesian_product([0, 2])
            .all(|case| seen.contains(&case)),
        "{seen:?}"
    );
    assert!(seen.contains(&(1, 1)), "{seen:?}");
}

#[test]
fn the_compact_search_leaves_a_pigeonhole_to_the_general_one() {
    let board = boards::pigeonhole(12);
    let mut opening = Opening::default();
    assert!(opening.settle((&board).into()).is_ok() && opening.dark_count() <= 512);
    assert!(
        vector_levels()
            .into_iter()
            .all(|level| compact::search(level, &opening, 2).is_none())
    );
    assert_eq!(replayed_count(&mut Native::default(), &board, 2), 0);
}

/// Sizes on both sides of the edges of strips and of blocks.
fn awkward_size(rng: &mut Rng) -> Size {
    let edge = [8, 16, 32, 64, 96][rng.random_range(0..5)];
    let long = edge + rng.random_range(0..5) - 2;
    let short = rng.random_range(1..=10);
    if rng.random_bool(0.7) {
        Size::new(short, long)
    } else {
        Size::new(long, short)
    }
}

#[test]
fn boards_of_several_strips_count_as_sat_does() {
    let mut native = Native::default();
    let unlimited = crate::Limits::new().time(None);
    let sat = Solver::new().engine(Engine::Sat).limits(unlimited);
    let mut seen = [0; 5];
    for seed in 0..400 {
        let rng = &mut seeded(8, seed);
        let size = awkward_size(rng);
        let walls = rng.random_range(0.25..0.6);
        let mut board = boards::planted(rng, size, walls, 1.0);
        if seed % 3 == 0 {
            boards::nudge_a_clue(rng, &mut board);
        }
        let count = replayed_count(&mut native, &board, 4);
        assert_eq!(
            sat.count(&board, Some(4)).unwrap().complete(),
            Ok(Count::up_to(4, count)),
            "{board:?}"
        );
        seen[count as usize] += 1;
    }
    assert!(
        [0, 1, 2, 4].iter().all(|&count| seen[count] >= 20),
        "{seen:?}"
    );
}

/// What an opening concludes, unless it refutes the board.
#[derive(Debug, Default, PartialEq)]
struct Settled {
    bulbs: Vec<usize>,
    open: Vec<usize>,
}

fn settled(opening: &mut Opening, level: Level, board: &Board) -> Option<Settled> {
    opening.settle_on(level, board.into()).ok()?;
    let mut settled = Settled::default();
    opening.for_each_bulb(|bulb| settled.bulbs.push(bulb));
    let is_open = |&cell: &usize| opening.is_open(board.size.position(cell));
    settled.open.extend((0..board.size.area()).filter(is_open));
    Some(settled)
}

#[test]
fn the_opening_is_the_same_for_every_vector_width() {
    for seed in 0..300 {
        let rng = &mut seeded(9, seed);
        let size = awkward_size(rng);
        let board = boards::any_family(rng, size, true);
        let levels = vector_levels().into_iter();
        let results = levels.map(|level| settled(&mut Opening::default(), level, &board));
        assert_eq!(results.dedup().count(), 1, "{board:?}");
    }
}

/// Its working planes are not cleared between boards of one size.
#[test]
fn the_opening_keeps_nothing_of_an_earlier_board() {
    let mut used = Opening::default();
    for seed in 0..100 {
        let rng = &mut seeded(11, seed);
        let size = awkward_size(rng);
        for _ in 0..4 {
            let board = boards::any_family(rng, size, true);
            let fresh = settled(&mut Opening::default(), Level::new(), &board);
            assert_eq!(settled(&mut used, Level::new(), &board), fresh, "{board:?}");
        }
    }
}

/// The 0 settles the first 1, and each 1 the next, for far more rounds than the opening takes.
#[test]
fn the_search_finishes_a_chain_that_the_opening_leaves() {
    let count = |end: &str| {
        let board: Board = format!("0.{}{end}", ".1.".repeat(300)).parse().unwrap();
        replayed_count(&mut Native::default(), &board, 3)
    };
    assert_eq!(["#", "."].map(count), [0, 1]);
}
