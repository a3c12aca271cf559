//! The encodings of counts and objectives, against plain enumeration.

use std::ops::ControlFlow;

use rand::RngExt;

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::random::seeded;
use crate::formula::{Backend, Circuit, Cnf, Counter, Formula, IlpSolver, Signal, Target};

fn backend() -> Backend {
    Backend::new(Budget::default())
}

/// Counts of 4 among 13 or more take the encoding with helper variables, which must not inflate
/// them.
#[test]
fn exactly_has_one_model_for_each_subset() {
    for (inputs, count, subsets) in [
        (0, 0, 1),
        (3, 4, 0),
        (4, 2, 6),
        (13, 4, 715),
        (40, 1, 40),
        (40, 39, 40),
    ] {
        let mut cnf = Cnf::new(inputs, Counter::Adder, Budget::default());
        cnf.exactly(&cnf.decisions(), count);
        let mut found = 0;
        let visit = |decisions: &[bool]| {
            assert_eq!(decisions.iter().filter(|&&value| value).count(), count);
            found += 1;
            ControlFlow::Continue(())
        };
        assert_eq!(backend().enumerate(Formula::Cnf(cnf), visit), Ok(()));
        assert_eq!(found, subsets);
    }
}

#[test]
fn random_circuits_have_the_same_optimum_in_every_form() {
    const INPUTS: usize = 5;
    for seed in 0..300 {
        let rng = &mut seeded(40, seed);
        let mut circuit = Circuit::new(INPUTS, Budget::default());
        // Each signal with its truth table, one bit for each setting of the inputs.
        let table = |input: usize| {
            (0..32)
                .filter(|setting| setting >> input & 1 == 1)
                .map(|setting| 1_u32 << setting)
                .sum()
        };
        let mut signals: Vec<_> = (0..INPUTS)
            .map(|input| (circuit.input(input), table(input)))
            .chain([(Signal::TRUE, u32::MAX)])
            .collect();
        let mut rewards = Vec::new();
        for _ in 0..12 {
            let [first, second, rewarded] = [(); 3].map(|()| {
                let (signal, table) = signals[rng.random_range(0..signals.len())];
                if rng.random() {
                    (signal, table)
                } else {
                    (!signal, !table)
                }
            });
            signals.push((circuit.and([first.0, second.0]), first.1 & second.1));
            let weight = rng.random_range(0..9);
            circuit.reward(rewarded.0, weight);
            rewards.push((rewarded.1, weight));
        }
        let most = (0..32)
            .map(|setting| {
                rewards
                    .iter()
                    .map(|(table, weight)| i64::from((table >> setting & 1) * weight))
                    .sum::<i64>()
            })
            .max();
        for target in [
            Target::Sat(Counter::Adder),
            Target::Sat(Counter::Totalizer),
            Target::Ilp(IlpSolver::default()),
        ] {
            for (at_least, expected) in [
                (None, most),
                (most, most),
                (most.map(|most| most + 1), None),
            ] {
                let best = backend()
                    .maximise(circuit.lower(target).unwrap(), at_least)
                    .complete()
                    .unwrap();
                assert_eq!(
                    best.map(|best| best.value),
                    expected,
                    "{target:?}, seed {seed}"
                );
            }
        }
    }
}

#[test]
fn a_formula_stops_growing_at_the_memory_cap() {
    let mut cnf = Cnf::new(10_000_000, Counter::Adder, Budget::default());
    cnf.add_clause([]);
    assert_eq!(
        backend().maximise(Formula::Cnf(cnf), None).complete(),
        Err(Stop::TooLarge)
    );
}
