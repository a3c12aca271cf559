use itertools::Itertools;
use num_bigint::BigUint;
use rand::RngExt;

use super::part::{Decomposition, Part};
use super::tally::{Counts, Optima, Tally};
use super::*;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::grid::Size;
use crate::base::random::{Rng, seeded};
use crate::light_up::native::Native;
use crate::light_up::rules::{Referee, all_solutions};
use crate::light_up::{Board, Instance, Marks, Objective, families};

#[derive(Debug, PartialEq)]
struct Figures {
    count: BigUint,
    fewest: usize,
    most: usize,
}

#[derive(Clone, Copy, Debug)]
enum Method {
    Tree,
    Scan,
}

impl Method {
    fn run<T: Tally>(self, part: &Part, tally: &mut T) -> Option<T::Total> {
        let budget = &Budget::default();
        match self {
            Self::Scan => scan::run(part, tally, f64::INFINITY, budget).unwrap(),
            Self::Tree => {
                let mut order = greedy::order(part, budget).unwrap().unwrap();
                order.anneal(REACH, budget).unwrap();
                tree::run(&order, tally, budget).unwrap()
            }
        }
    }

    /// `None` if there is no solution. The rules replay both optima.
    fn figures(self, instance: Instance) -> Option<Figures> {
        let decomposition = Decomposition::of(instance, &Budget::default()).unwrap()?;
        let parts = &decomposition.parts;
        let counts = parts.iter().map(|part| self.run(part, &mut Counts));
        let count = counts.product::<Option<_>>()?;
        let optimum = |objective| {
            let mut bulbs = decomposition.bulbs.clone();
            for part in parts {
                let leaves = self.run(part, &mut Optima::new(objective)).unwrap();
                bulbs.extend(leaves.into_iter().map(|leaf| part.leaves[leaf].cell));
            }
            Referee::default().verify(instance.board, &bulbs).unwrap();
            instance.marks.verify(instance.board, &bulbs).unwrap();
            bulbs.len()
        };
        Some(Figures {
            count,
            fewest: optimum(Objective::Fewest),
            most: optimum(Objective::Most),
        })
    }
}

fn by_brute_force(Instance { board, marks }: Instance) -> Option<Figures> {
    let mut solutions = all_solutions(board);
    solutions.retain(|bulbs| marks.verify(board, bulbs).is_ok());
    Some(Figures {
        count: solutions.len().into(),
        fewest: solutions.iter().map(Vec::len).min()?,
        most: solutions.iter().map(Vec::len).max()?,
    })
}

/// Up to one bulb and three dots.
fn random_marks(rng: &mut Rng, board: &Board) -> Marks {
    let mut whites = families::shuffled_whites(rng, board).into_iter();
    let bulbs = rng.random_range(0..=1);
    let dots = rng.random_range(0..=3);
    Marks {
        bulbs: whites.by_ref().take(bulbs).sorted().collect(),
        dots: whites.take(dots).sorted().collect(),
    }
}

#[test]
fn the_example_of_the_header_has_two_solutions() {
    let board: Board = "../.#".parse().unwrap();
    let instance = Instance::from(&board);
    let budget = &Budget::default();
    assert_eq!(count(instance, REACH, budget), Ok(2_u32.into()));
    assert_eq!(
        optimum(instance, Objective::Fewest, budget),
        Ok(Some(vec![0]))
    );
    assert_eq!(
        optimum(instance, Objective::Most, budget),
        Ok(Some(vec![1, 2]))
    );
}

#[test]
fn both_methods_agree_with_the_brute_force() {
    for seed in 0..1500 {
        let rng = &mut seeded(70, seed);
        let size = Size::new(rng.random_range(1..6), rng.random_range(1..6));
        let board = &families::any_family(rng, size, true);
        let marks = &match seed % 2 {
            0 => Marks::default(),
            _ => random_marks(rng, board),
        };
        let instance = Instance { board, marks };
        let expected = by_brute_force(instance);
        for method in [Method::Tree, Method::Scan] {
            let found = method.figures(instance);
            assert_eq!(found, expected, "{method:?} {board:?} {marks:?}");
        }
    }
}

#[test]
fn both_methods_agree_with_each_other_and_the_search() {
    for seed in 0..150 {
        let rng = &mut seeded(71, seed);
        let walls = rng.random_range(0.05..0.3);
        let numbered = rng.random_range(0.0..0.7);
        let board = families::planted(rng, Size::new(8, 7), walls, numbered);
        let by_tree = Method::Tree.figures((&board).into());
        assert_eq!(by_tree, Method::Scan.figures((&board).into()));
        let listed = Native::default().count(&board, 3000, &Budget::default(), |_| {
            std::ops::ControlFlow::Continue(())
        });
        assert_eq!(
            by_tree.unwrap().count.min(3000u32.into()),
            listed.value.into()
        );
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
    let by_tree = Method::Tree.figures((&board).into());
    assert!(by_tree.as_ref().unwrap().count.bits() > 128);
    assert_eq!(by_tree, Method::Scan.figures((&board).into()));
}

#[test]
fn a_board_out_of_reach_is_refused_early() {
    let board = families::planted(&mut seeded(73, 0), Size::new(100, 100), 0.2, 0.0);
    assert_eq!(
        count((&board).into(), REACH, &Budget::with_polls(5000)),
        Err(Stop::TooLarge)
    );
}
