use fearless_simd::Level;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::search::solve_after;
use super::{anneal, cover, pockets};
use crate::base::bits::members;
use crate::base::budget::Budget;
use crate::base::grid::Size;
use crate::base::random::{Rng, seeded};
use crate::engine_tests::vector_levels;
use crate::garden::native::play::field::Field;
use crate::garden::native::{Plan, solve_on};
use crate::garden::rules::{self, Bloom};
use crate::garden::{Garden, Ground, Placement, families};

/// A garden of any family, with a few cells changed, so that the late flowers come in many shapes.
fn mutant(rng: &mut Rng, max_sites: usize) -> Garden {
    let Garden {
        size,
        mut ground,
        greens,
        reds,
        ..
    } = families::any_family(rng, 14, max_sites);
    for _ in 0..rng.random_range(0..6) {
        let cell = rng.random_range(0..size.area());
        if ground[cell] != Ground::Site {
            ground[cell] = [Ground::Lake, Ground::Land, Ground::Site][rng.random_range(0..3)];
        }
    }
    Garden::new(size.rows, size.columns, ground, greens, reds).unwrap()
}

#[test]
fn the_terms_cover_every_flower() {
    let mut flowers = 0;
    for seed in 0..400 {
        let rng = &mut seeded(80, seed);
        let garden = mutant(rng, 16);
        let (mut field, doses) = (Field::new(&garden), [garden.greens, garden.reds]);
        pockets::flood(&mut field);
        let terms = cover::terms(&field, doses, 2, &Budget::default()).unwrap();
        let mut sites: Vec<_> = (0..garden.sites.len()).collect();
        for _ in 0..100 {
            sites.shuffle(rng);
            let placed = anneal::first_of(&sites, doses);
            let [green, red] = [placed.green, placed.red]
                .map(|set| members(set).map(|site| garden.sites[site]).collect());
            let (growth, used) = (
                rules::grow(&garden, &Placement { green, red }),
                placed.green | placed.red,
            );
            for cell in (0..garden.size.area())
                .filter(|&cell| matches!(growth.0[cell], Some((_, Bloom::Flower))))
            {
                let is_met = |term: &cover::Term| {
                    let has_colours = [0, placed.green, placed.red]
                        .iter()
                        .any(|set| term.sites & set == term.green);
                    term.sites & !used == 0 && term.kill & used == 0 && has_colours
                };
                assert!(
                    terms[cell + field.width + cell / garden.size.columns]
                        .iter()
                        .any(is_met),
                    "{garden:?}"
                );
                flowers += 1;
            }
        }
    }
    assert!(flowers > 10_000);
}

/// Without annealing, which would find most optima before the search had to.
#[test]
fn the_search_agrees_with_the_rules_on_any_threads_and_vectors() {
    for seed in 0..500 {
        let (garden, unlimited) = (mutant(&mut seeded(81, seed), 8), Budget::default());
        let (most, _) = rules::brute_force(&garden, &unlimited).value.best.unwrap();
        let first = solve_after(0, Level::new(), &garden, 1, &unlimited)
            .complete()
            .unwrap()
            .best
            .unwrap();
        assert_eq!(
            (first.0, rules::verify(&garden, &first.1, None)),
            (most, Ok(most)),
            "{garden:?}"
        );
        for level in vector_levels().into_iter().filter(|_| seed % 10 == 0) {
            assert_eq!(
                solve_after(0, level, &garden, 3, &unlimited)
                    .value
                    .best
                    .as_ref(),
                Some(&first)
            );
        }
    }
}

#[test]
fn many_sites_agree_with_the_plain_search_and_a_stopped_bound_is_true() {
    let mut bounds = 0;
    for (seed, (sites, greens, reds)) in (0..).zip([
        (16, 3, 4),
        (15, 5, 5),
        (64, 1, 2),
        (20, 18, 1),
        (14, 7, 6),
        (30, 2, 2),
        (19, 8, 9),
        (36, 2, 33),
        (64, 63, 1),
    ]) {
        let garden = families::scattered(
            &mut seeded(82, seed),
            Size::new(14, 15),
            0.15,
            families::Doses {
                sites,
                greens,
                reds,
            },
        );
        let (most, _) = solve_on(
            Level::new(),
            &garden,
            &Plan::new(&garden),
            1,
            &Budget::default(),
        )
        .value
        .best
        .unwrap();
        for polls in std::iter::successors(Some(0), |polls| Some(polls + 1 + polls / 3)) {
            let finding = solve_after(
                20 * (seed as usize % 2),
                Level::new(),
                &garden,
                2,
                &Budget::with_polls(polls),
            );
            let (flowers, placement) = finding.value.best.unwrap();
            assert_eq!(rules::verify(&garden, &placement, None), Ok(flowers));
            assert!(finding.value.bound.is_none_or(|bound| most <= bound));
            bounds += usize::from(finding.value.bound.is_some());
            if finding.stop.is_none() {
                assert_eq!(flowers, most);
                break;
            }
        }
    }
    assert!(bounds > 0);
}
