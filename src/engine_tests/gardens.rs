//! The native engine, `waves` and `sat-timeline` are tested up to 50x50 with 10 sites. The other
//! timelines are tested as far as they are quick.

use fearless_simd::Level;
use rand::RngExt;

use super::{cases, solvers, variant};
use crate::base::budget::Budget;
use crate::base::grid::Size;
use crate::base::random::{Rng, seeded};
use crate::garden::families as gardens;
use crate::garden::native::branch_and_bound::solve_after;
use crate::garden::rules::{Bloom, brute_force, grow, verify};
use crate::puzzle::PuzzleKind;
use crate::{Engine, Garden, Ground, Model, Solver, Status};

fn is_within_size(solver: &Solver, garden: &Garden) -> bool {
    let model = solver.model_for(&garden.clone().into());
    model.is_none_or(|model| model.is_quick_on(garden))
}

/// The shipped models, and the settings that no shipped one has. Each cap finds other bugs.
fn contenders() -> Vec<Solver> {
    let mut all = solvers(PuzzleKind::Garden);
    all.extend(["2", "20"].map(|cap| variant("sat-waves", "wave_cap", cap)));
    all.push(variant("ilp-waves", "wave_cap", "2"));
    all.extend(
        ["sat-waves", "sat-timeline"].map(|name| variant(name, "symmetry_breaking", "false")),
    );
    all
}

fn assert_most(contenders: &[Solver], garden: &Garden, most: usize) {
    // The search over terms is forced on, and without the annealing that would find most optima for
    // it.
    let (flowers, placement) = solve_after(0, Level::new(), garden, 1, &Budget::default())
        .value
        .best
        .unwrap();
    assert_eq!(
        (flowers, verify(garden, &placement, None)),
        (most, Ok(most)),
        "the terms of {garden:?}"
    );
    for solver in contenders
        .iter()
        .filter(|solver| is_within_size(solver, garden))
    {
        let outcome = solver.solve(&garden.clone().into()).unwrap();
        let found = (outcome.status(), outcome.flowers(), outcome.bound());
        assert_eq!(
            found,
            (Status::Solved, Some(most), Some(most)),
            "{solver:?} on {garden:?}"
        );
    }
}

fn assert_exact(contenders: &[Solver], garden: &Garden) {
    assert_most(
        contenders,
        garden,
        brute_force(garden, &Budget::default())
            .value
            .best
            .unwrap()
            .0,
    );
}

#[test]
fn cases_that_break_short_cuts() {
    for (name, text, answer) in cases("garden") {
        let (garden, most): (Garden, _) = (
            text.parse().unwrap(),
            answer.unwrap().trim().parse().unwrap(),
        );
        assert_eq!(
            brute_force(&garden, &Budget::default())
                .value
                .best
                .unwrap()
                .0,
            most,
            "{name}"
        );
        assert_most(&contenders(), &garden, most);
    }
}

/// The garden inside a shore of lakes, with a few cells changed and new doses.
fn mutant(rng: &mut Rng, original: &Garden) -> Garden {
    let size = Size::new(original.size.rows + 2, original.size.columns + 2);
    let inner = |cell| original.ground(crate::Cell::new(cell / size.columns, cell % size.columns));
    let mut ground: Vec<_> = (0..size.area())
        .map(|cell| inner(cell).unwrap_or(Ground::Lake))
        .collect();
    for _ in 0..rng.random_range(1..=7) {
        let cell = &mut ground[rng.random_range(0..size.area())];
        if *cell != Ground::Site {
            *cell = [
                Ground::Lake,
                Ground::Land,
                Ground::Land,
                Ground::Land,
                Ground::Site,
            ][rng.random_range(0..5)];
        }
    }
    let sites = ground.iter().filter(|&&cell| cell == Ground::Site).count();
    let greens = rng.random_range(1..sites);
    Garden::new(
        size.rows,
        size.columns,
        ground,
        greens,
        rng.random_range(1..=sites - greens),
    )
    .unwrap()
}

#[test]
fn mutants_of_late_flowers() {
    let contenders = contenders();
    let late = cases("garden")
        .into_iter()
        .filter(|(name, ..)| name.starts_with("beyond") || name.starts_with("late"));
    for (index, (_, text, _)) in (0..).zip(late) {
        (0..80).for_each(|seed| {
            assert_exact(
                &contenders,
                &mutant(&mut seeded(20 + index, seed), &text.parse().unwrap()),
            )
        });
    }
}

#[test]
fn seeded_small_gardens() {
    let contenders = contenders();
    for seed in 0..240 {
        assert_exact(
            &contenders,
            &gardens::any_family(&mut seeded(30, seed), 2 + seed as usize % 7, 6),
        );
    }
}

#[test]
fn seeded_gardens_up_to_the_judges_size() {
    let contenders = contenders();
    for seed in 0..48 {
        let garden = gardens::any_family(
            &mut seeded(31, seed),
            if seed % 8 == 0 { 50 } else { 18 },
            10,
        );
        if garden.land() > 64 {
            assert_exact(&contenders, &garden);
        }
    }
}

#[test]
fn ordinary_gardens_reach_the_solvers() {
    for seed in 0..6 {
        let doses = gardens::Doses {
            sites: 10,
            greens: 3,
            reds: 3 + seed as usize % 2,
        };
        let garden = gardens::scattered(&mut seeded(32, seed), Size::new(25, 25), 0.2, doses);
        for name in ["sat-timeline", "sat-waves", "ilp-waves"] {
            let effort = super::strict()
                .model(Model::named(name).unwrap())
                .solve(&garden.clone().into())
                .unwrap()
                .effort
                .unwrap();
            // More variables than colours means that gates, not constants, hold the flowers.
            assert!(
                effort.solver_calls > 0 && effort.variables > 20,
                "{name}: {effort:?}"
            );
        }
    }
}

#[test]
fn the_families_have_flowers_later_than_rows_plus_columns() {
    let is_late = |garden: &Garden| {
        let (_, placement) = brute_force(garden, &Budget::default()).value.best.unwrap();
        let sides = (garden.size.rows + garden.size.columns) as u32;
        grow(garden, &placement)
            .0
            .iter()
            .any(|cell| matches!(cell, Some((second, Bloom::Flower)) if *second > sides))
    };
    let late = (0..100)
        .filter(|&seed| is_late(&gardens::any_family(&mut seeded(33, seed), 20, 4)))
        .count();
    assert!(late >= 10, "{late}");
}

#[test]
fn the_three_engines_have_three_formulations_up_to_sixteen_sites() {
    let model_of = |engine, sites| {
        let doses = gardens::Doses {
            sites,
            greens: 1,
            reds: 1,
        };
        let garden = gardens::scattered(&mut seeded(38, 0), Size::new(5, 5), 0.0, doses);
        let outcome = super::strict()
            .engine(engine)
            .solve(&garden.into())
            .unwrap();
        outcome.model().unwrap().to_owned()
    };
    assert_eq!(model_of(Engine::Sat, 16), "sat-timeline");
    assert_eq!(model_of(Engine::Sat, 17), "sat-waves");
    assert_eq!(model_of(Engine::Ilp, 16), "ilp-waves");
}
