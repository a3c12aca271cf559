//! What a stopped `waves` search says, against the truth. A budget of polls stops it at the same
//! places on every run.

use crate::base::budget::Budget;
use crate::base::grid::Size;
use crate::base::random::seeded;
use crate::formula::{Backend, Counter, IlpSolver, Target};
use crate::garden::encode::waves;
use crate::garden::rules::{brute_force, verify};
use crate::garden::{Garden, families};

/// The stops at which the best placement was not optimal, so that the bound alone had to cover the
/// optimum.
#[derive(Default)]
struct Telling {
    with_a_bound: usize,
    with_a_placement: usize,
}

/// Stops the search later and later until it finishes.
fn stop_from(
    first_polls: u64,
    garden: &Garden,
    most: usize,
    cap: usize,
    target: Target,
) -> Telling {
    let mut telling = Telling::default();
    let more_polls = std::iter::successors(Some(0), |&more| Some(more + 1 + more / 3));
    for polls in more_polls.map(|more| first_polls + more) {
        let backend = &mut Backend::new(Budget::with_polls(polls));
        let found = waves::solve(
            garden,
            waves::Options {
                symmetry_breaking: true,
                cap,
            },
            target,
            backend,
        );
        let flowers = found
            .value
            .best
            .map(|(flowers, placement)| verify(garden, &placement, Some(flowers)).unwrap());
        let context =
            format!("after {polls} polls of {target:?} with a cap of {cap} on {garden:?}");
        if found.stop.is_none() {
            assert_eq!(flowers, Some(most), "{context}");
            break;
        }
        telling.with_a_placement += usize::from(flowers.is_some_and(|flowers| flowers < most));
        if let Some(bound) = found.value.bound.filter(|_| flowers < Some(most)) {
            assert!(bound >= most, "the bound {bound} is below {most} {context}");
            telling.with_a_bound += 1;
        }
    }
    telling
}

#[test]
fn the_bound_covers_the_optimum() {
    for (cap, target) in [
        (64, Target::Sat(Counter::Adder)),
        (2, Target::Ilp(IlpSolver::default())),
    ] {
        let mut telling = 0;
        for seed in 0..20 {
            let doses = families::Doses {
                sites: 6,
                greens: 2,
                reds: 1 + seed as usize % 2,
            };
            let garden = families::scattered(&mut seeded(34, seed), Size::new(8, 8), 0.2, doses);
            let (most, _) = brute_force(&garden, &Budget::default()).value.best.unwrap();
            telling += stop_from(0, &garden, most, cap, target).with_a_bound;
        }
        assert!(telling >= 40, "{telling}");
    }
}

/// Of this garden's 18,564 sets of sites, only the last grows five flowers, and the first 16,384
/// make a chunk.
#[test]
fn the_bound_covers_the_sets_of_later_chunks() {
    let garden = format!("1 35 3 3\n{}{}2", "2 0 ".repeat(12), "2 1 ".repeat(5))
        .parse()
        .unwrap();
    let telling = stop_from(1 << 14, &garden, 5, 64, Target::Sat(Counter::Adder));
    assert!(telling.with_a_placement > 0);
}
