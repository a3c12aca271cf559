//! The circuit's objective on every placement, against the rules.

use itertools::Itertools;

use super::*;
use crate::base::budget::Budget;
use crate::base::grid::Size;
use crate::base::random::seeded;
use crate::formula::{Counter, Probe};
use crate::garden::families;
use crate::garden::rules::verify;

const SAT: Target = Target::Sat(Counter::Adder);

fn backend() -> Backend {
    Backend::new(Budget::default())
}

fn gardens() -> impl Iterator<Item = Garden> {
    (0..60).map(|seed| families::any_family(&mut seeded(36, seed), 3 + seed as usize % 4, 5))
}

/// Whether the circuit allows just the legal placements, and credits each with its flowers.
fn is_exact(garden: &Garden, circuit: &Circuit) -> bool {
    let mut probe = Probe::new(circuit.lower(SAT).unwrap());
    let doses = [[false, false], [true, false], [false, true]];
    let mut settings = garden.sites.iter().map(|_| doses).multi_cartesian_product();
    settings.all(|doses| {
        let decisions = doses.concat();
        let flowers = verify(garden, &garden.placement(&decisions), None).ok();
        let fixing = decisions.into_iter().enumerate().collect_vec();
        let best = probe.best(&fixing, None, &mut backend()).unwrap();
        best.map(|best| best.value as usize) == flowers
    })
}

#[test]
fn merged_and_unmerged_credit_every_placement_alike() {
    for garden in gardens() {
        let plain = unmerged(&garden, SAT, &mut backend()).unwrap();
        assert!(is_exact(&garden, &plain), "{garden:?}");
        for samples in [1, 3, 64, 100, SAMPLES] {
            let merger = merger(&garden, samples, &backend());
            let circuit = merged(&garden, merger, &backend()).unwrap();
            assert!(is_exact(&garden, &circuit), "{samples} samples, {garden:?}");
        }
    }
}

#[test]
fn a_merge_on_the_word_of_too_few_samples_is_caught() {
    let is_caught = |garden: &Garden| {
        let mut merger = merger(garden, 3, &backend());
        merger.trusts_samples = true;
        !is_exact(garden, &merged(garden, merger, &backend()).unwrap())
    };
    let caught = gardens().filter(is_caught).count();
    assert!(caught >= 10, "{caught}");
}

fn of_the_judges_size() -> Garden {
    let doses = families::Doses {
        sites: 10,
        greens: 3,
        reds: 4,
    };
    families::scattered(&mut seeded(37, 0), Size::new(50, 50), 0.2, doses)
}

const MERGING: Options = Options {
    symmetry_breaking: true,
    merge_equal_signals: true,
};

#[test]
fn a_garden_of_the_judges_size_is_small_and_all_its_gates_have_a_meaning() {
    let mut backend = backend();
    backend.keeps_names = true;
    let target = Target::Ilp(Default::default());
    let formula = encode(&of_the_judges_size(), MERGING, SAT, target, &mut backend).unwrap();
    assert!(formula.variable_count() < 3000);
    let names = (0..formula.constraint_count()).map(|row| formula.constraint_name(row).unwrap());
    let definitions = names.filter(|name| name.starts_with("def_")).collect_vec();
    assert!(definitions.len() > 100);
    assert!(definitions.iter().all(|name| name.contains("_t")));
}

#[test]
fn merging_stops_with_its_budget() {
    for polls in [0, 10, 200] {
        let mut backend = Backend::new(Budget::with_polls(polls));
        let encoded = encode(&of_the_judges_size(), MERGING, SAT, SAT, &mut backend);
        assert_eq!(encoded.err(), Some(Stop::TimeLimit));
    }
}
