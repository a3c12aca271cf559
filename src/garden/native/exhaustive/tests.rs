use rand::RngExt;

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::grid::Size;
use crate::base::random::seeded;
use crate::engine_tests::vector_levels;
use crate::garden::families as gardens;
use crate::garden::native::{exhaustive, solve};
use crate::garden::{Garden, rules};

fn assert_exact_everywhere(garden: &Garden) {
    let unlimited = Budget::default();
    let (most, _) = rules::brute_force(garden, &unlimited).value.best.unwrap();
    let first = solve(garden, 1, &unlimited).complete().unwrap();
    let (flowers, placement) = first.best.as_ref().unwrap();
    assert_eq!(*flowers, most, "{garden:?}");
    assert_eq!(rules::verify(garden, placement, None), Ok(most));
    for level in vector_levels() {
        for threads in [1, 3] {
            let finding = exhaustive::solve(level, garden, threads, &unlimited);
            assert_eq!(finding.complete().as_ref(), Ok(&first));
        }
    }
}

#[test]
fn every_vector_width_agrees_with_the_rules() {
    for seed in 0..300 {
        assert_exact_everywhere(&gardens::any_family(&mut seeded(3, seed), 14, 8));
    }
}

/// These have enough placements for the bound by ties, several jobs, and several jobs for one set.
#[test]
fn many_sites_agree_with_the_rules() {
    let sites_and_doses = [(14, 3, 4), (13, 4, 4), (19, 8, 11), (64, 1, 2), (40, 39, 1)];
    for (seed, (sites, greens, reds)) in (0..).zip(sites_and_doses) {
        let rng = &mut seeded(4, seed);
        let size = Size::new(9, rng.random_range(8..12));
        let doses = gardens::Doses {
            sites,
            greens,
            reds,
        };
        assert_exact_everywhere(&gardens::scattered(rng, size, 0.15, doses));
    }
}

#[test]
fn a_stopped_search_has_a_placement_and_a_true_bound() {
    let doses = gardens::Doses {
        sites: 14,
        greens: 3,
        reds: 4,
    };
    let garden = gardens::scattered(&mut seeded(5, 0), Size::new(20, 20), 0.1, doses);
    let (most, _) = solve(&garden, 1, &Budget::default()).value.best.unwrap();
    let mut below_the_optimum = 0;
    for polls in 0.. {
        let finding = solve(&garden, 1 + polls as usize % 2, &Budget::with_polls(polls));
        let (flowers, placement) = finding.value.best.unwrap();
        assert_eq!(rules::verify(&garden, &placement, None), Ok(flowers));
        let Some(stop) = finding.stop else {
            assert_eq!(flowers, most);
            break;
        };
        assert_eq!(stop, Stop::TimeLimit);
        // The last bound has a moment of its own, which a busy machine can miss.
        if let Some(bound) = finding.value.bound.filter(|_| flowers < most) {
            assert!(most <= bound, "after {polls} polls");
            below_the_optimum += 1;
        }
    }
    assert!(below_the_optimum > 5, "{below_the_optimum}");
}
