use itertools::Itertools;
use num_bigint::BigUint;
use rand::RngExt;

use super::order::Order;
use super::reduce::{Part, reduce};
use super::tally::{Counts, Optima, Tally};
use super::*;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::grid::Size;
use crate::base::random::seeded;
use crate::light_up::native::Native;
use crate::light_up::rules::{Referee, all_solutions};
use crate::light_up::{Board, Instance, Marks, Objective, families};

fn by_method<T: Tally>(sweeps: bool, part: &Part, tally: &mut T) -> Option<T::Total> {
    let budget = &Budget::default();
    match sweeps {
        true => scan::run(part, tally, f64::INFINITY, budget),
        false => tree::run(
            &Order::greedy(part, budget)
                .unwrap()
                .unwrap()
                .annealed(REACH, budget)
                .unwrap(),
            tally,
            budget,
        ),
    }
    .unwrap()
}

/// The count, the fewest bulbs and the most, by one method alone. The rules replay both placements.
fn figures(sweeps: bool, instance: Instance) -> Option<(BigUint, [usize; 2])> {
    let reduced = reduce(instance, &Budget::default()).unwrap()?;
    let count = reduced
        .parts
        .iter()
        .map(|part| by_method(sweeps, part, &mut Counts))
        .product::<Option<_>>()?;
    let optimum = |objective| {
        let mut bulbs = reduced.bulbs.clone();
        for part in &reduced.parts {
            let leaves = by_method(sweeps, part, &mut Optima::new(objective)).unwrap();
            bulbs.extend(leaves.into_iter().map(|leaf| part.leaves[leaf].cell));
        }
        Referee::default()
            .verify(instance.board, &bulbs)
            .and(instance.marks.verify(instance.board, &bulbs))
            .unwrap();
        bulbs.len()
    };
    Some((count, [Objective::Fewest, Objective::Most].map(optimum)))
}

#[test]
fn both_methods_agree_with_the_brute_force() {
    for seed in 0..1500 {
        let rng = &mut seeded(70, seed);
        let size = Size::new(rng.random_range(1..6), rng.random_range(1..6));
        let board = families::any_family(rng, size, true);
        let mut marked = families::shuffled_whites(rng, &board).into_iter();
        let mut some = |most| {
            marked
                .by_ref()
                .take(rng.random_range(0..=most) * (seed as usize % 2))
                .sorted()
                .collect()
        };
        let marks = &Marks {
            bulbs: some(1),
            dots: some(3),
        };
        let kept = all_solutions(&board)
            .into_iter()
            .filter(|bulbs| marks.verify(&board, bulbs).is_ok());
        let sizes = kept.map(|bulbs| bulbs.len()).collect_vec();
        let expected = sizes
            .iter()
            .copied()
            .minmax()
            .into_option()
            .map(|range| (sizes.len().into(), range.into()));
        for sweeps in [false, true] {
            assert_eq!(
                figures(
                    sweeps,
                    Instance {
                        board: &board,
                        marks
                    }
                ),
                expected,
                "{board:?} {marks:?}"
            );
        }
    }
}

#[test]
fn both_methods_agree_with_each_other_and_the_search() {
    for seed in 0..150 {
        let rng = &mut seeded(71, seed);
        let (walls, numbered) = (rng.random_range(0.05..0.3), rng.random_range(0.0..0.7));
        let board = families::planted(rng, Size::new(8, 7), walls, numbered);
        let by_tree = figures(false, (&board).into());
        assert_eq!(by_tree, figures(true, (&board).into()));
        let listed = Native::default().count(&board, 3000, &Budget::default(), |_| {
            std::ops::ControlFlow::Continue(())
        });
        assert_eq!(by_tree.unwrap().0.min(3000u32.into()), listed.value.into());
    }
}

#[test]
fn an_empty_square_has_a_solution_for_each_permutation() {
    let board: Board = format!("26x26:{}", "z".repeat(26)).parse().unwrap();
    let count = count((&board).into(), REACH, &Budget::default());
    assert_eq!(count, Ok((1..=26u32).map(BigUint::from).product()));
}

#[test]
fn a_count_of_several_words_is_the_same_by_both_methods() {
    let board = families::planted(&mut seeded(72, 0), Size::new(150, 5), 0.12, 0.0);
    let by_tree = figures(false, (&board).into());
    assert!(by_tree.as_ref().unwrap().0.bits() > 128);
    assert_eq!(by_tree, figures(true, (&board).into()));
}

#[test]
fn a_board_out_of_reach_is_refused_early() {
    let board = families::planted(&mut seeded(73, 0), Size::new(100, 100), 0.2, 0.0);
    assert_eq!(
        count((&board).into(), REACH, &Budget::with_polls(5000)),
        Err(Stop::TooLarge)
    );
}
