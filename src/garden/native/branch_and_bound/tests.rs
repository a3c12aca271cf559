use fearless_simd::Level;
use itertools::Itertools;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::search::solve_after;
use super::term::Term;
use super::{cover, pockets};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::grid::Size;
use crate::base::random::{Rng, seeded};
use crate::engine_tests::vector_levels;
use crate::garden::families::{self, Doses};
use crate::garden::native::exhaustive;
use crate::garden::native::play::{Field, Placed};
use crate::garden::rules::{self, Bloom};
use crate::garden::{Garden, Ground};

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

/// The terms of each cell, by its number in the garden.
fn terms_of(garden: &Garden) -> Vec<Vec<Term>> {
    let mut field = Field::new(garden);
    pockets::flood(&mut field);
    let terms = cover::terms(&field, 2, &Budget::default()).unwrap();
    (0..garden.size.area())
        .map(|cell| terms[Field::framed(garden, cell)].clone())
        .collect()
}

fn meets(placed: Placed, term: &Term) -> bool {
    let has_colours = [0, placed.green, placed.red]
        .iter()
        .any(|set| term.sites & set == term.green);
    term.sites & !placed.used() == 0 && term.killers & placed.used() == 0 && has_colours
}

#[test]
fn the_example_in_the_header_has_its_seven_terms() {
    let [a, b, c] = [1, 2, 4];
    let differ = |green, red, killers| {
        vec![Term {
            sites: green | red,
            green,
            killers,
        }]
    };
    let garden = "3 3 1 1\n2 1 1\n1 2 1\n1 1 2".parse().unwrap();
    let rows = [
        [vec![], differ(a, b, 0), differ(a, c, b)],
        [differ(a, b, 0), differ(a, c, b), differ(b, c, 0)],
        [differ(a, c, b), differ(b, c, 0), vec![]],
    ];
    assert_eq!(terms_of(&garden), rows.concat());
}

#[test]
fn the_terms_cover_every_flower() {
    let mut flowers = 0;
    for seed in 0..400 {
        let rng = &mut seeded(80, seed);
        let garden = mutant(rng, 16);
        let field = Field::new(&garden);
        let terms = terms_of(&garden);
        let mut sites = (0..garden.sites.len()).collect_vec();
        for _ in 0..100 {
            sites.shuffle(rng);
            let placed = Placed::first_of(&sites, &field);
            let growth = rules::grow(&garden, &placed.on(&garden));
            for (grown, terms) in growth.0.iter().zip(&terms) {
                if matches!(grown, Some((_, Bloom::Flower))) {
                    assert!(terms.iter().any(|term| meets(placed, term)), "{garden:?}");
                    flowers += 1;
                }
            }
        }
    }
    assert!(flowers > 10_000);
}

/// Without annealing, which would find most optima before the search had to.
#[test]
fn the_search_agrees_with_the_rules_on_any_threads_and_vectors() {
    let unlimited = Budget::default();
    for seed in 0..500 {
        let garden = mutant(&mut seeded(81, seed), 8);
        let (most, _) = rules::brute_force(&garden, &unlimited).value.best.unwrap();
        let best_on = |level, threads| {
            let finding = solve_after(0, level, &garden, threads, &unlimited);
            finding.complete().unwrap().best.unwrap()
        };
        let (flowers, placement) = best_on(Level::new(), 1);
        assert_eq!(flowers, most, "{garden:?}");
        assert_eq!(rules::verify(&garden, &placement, None), Ok(most));
        if seed % 10 == 0 {
            for level in vector_levels() {
                assert_eq!(best_on(level, 3), (flowers, placement.clone()));
            }
        }
    }
}

#[test]
fn many_sites_agree_with_the_exhaustive_search_and_a_stopped_bound_is_true() {
    let sites_and_doses = [
        (16, 3, 4),
        (15, 5, 5),
        (64, 1, 2),
        (20, 18, 1),
        (14, 7, 6),
        (30, 2, 2),
        (19, 8, 9),
        (36, 2, 33),
        (64, 63, 1),
    ];
    let level = Level::new();
    let mut bounds = 0;
    for (seed, (sites, greens, reds)) in (0..).zip(sites_and_doses) {
        let doses = Doses {
            sites,
            greens,
            reds,
        };
        let garden = families::scattered(&mut seeded(82, seed), Size::new(14, 15), 0.15, doses);
        let optimum = exhaustive::solve(level, &garden, 1, &Budget::default());
        let (most, _) = optimum.value.best.unwrap();
        let plays = if seed % 2 == 0 { 0 } else { 20 };
        for polls in std::iter::successors(Some(0), |polls| Some(polls + 1 + polls / 3)) {
            let finding = solve_after(plays, level, &garden, 2, &Budget::with_polls(polls));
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

#[test]
fn a_search_without_room_stops_with_its_best_placement() {
    let doses = crate::garden::families::Doses {
        sites: 16,
        greens: 3,
        reds: 3,
    };
    let garden =
        crate::garden::families::scattered(&mut seeded(97, 0), Size::new(16, 16), 0.1, doses);
    let solve = |bytes| super::solve(Level::new(), &garden, 1, &Budget::with_bytes(bytes));
    let most = solve(usize::MAX).complete().unwrap().best.unwrap().0;
    for bytes in [10_000, 100_000] {
        let stopped = solve(bytes);
        assert_eq!(stopped.stop, Some(Stop::TooLarge), "{bytes}");
        assert!((1..=most).contains(&stopped.value.best.unwrap().0));
    }
}
