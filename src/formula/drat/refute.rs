//! Refutations in DRAT: written by varisat, and followed by a checker that shares no code with it.

use std::io::Write;

use varisat::ProofFormat;

use super::checker::Checker;
use super::file::Step;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::formula::Cnf;
use crate::formula::solvers::sat::Varisat;

/// How many clauses may be read or copied between two polls.
pub(crate) const STEPS_PER_POLL: usize = 1 << 12;
const UNFINISHED: &str = "the proof ends without a contradiction";

/// Writes a proof that `cnf` is unsatisfiable. Returns false if it is not.
pub(crate) fn refute(cnf: &Cnf, proof: &mut impl Write, budget: &Budget) -> Result<bool, Stop> {
    cnf.check()?;
    let mut solver = Varisat::new(&mut *proof, ProofFormat::Drat, budget.clone());
    let is_refuted = solver.solve(cnf)?.is_none();
    solver.finish_proof()?;
    // varisat leaves out the empty clause when it meets the conflict while loading; checkers want
    // it.
    proof
        .write_all(b"0\n")
        .and_then(|()| proof.flush())
        .map_err(|error| Stop::Failed(error.to_string()))?;
    Ok(is_refuted)
}

/// Checks `proof` against `claim`. Returns why it is refused, if it is.
pub(crate) fn check(
    claim: Vec<Step>,
    proof: &[Step],
    budget: &Budget,
) -> Result<Option<String>, Stop> {
    let mut checker = Checker::default();
    for (place, clause) in claim.into_iter().enumerate() {
        if place.is_multiple_of(STEPS_PER_POLL) {
            budget.check()?;
        }
        checker.add_premise(&clause.lits);
    }
    for step in proof {
        budget.check()?;
        if checker.is_refuted() {
            break;
        } else if step.is_deletion {
            checker.delete(&step.lits);
        } else if !checker.add_lemma(&step.lits) {
            return Ok(Some(format!(
                "the clause {} of the proof does not follow",
                step.place
            )));
        }
    }
    Ok((!checker.is_refuted()).then(|| UNFINISHED.to_owned()))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::base::random::{Rng, seeded};
    use crate::formula::drat::file::Place;

    const VARIABLES: i64 = 4;
    /// A proof may also use variables that the claim does not have.
    const FRESH_VARIABLES: i64 = 3;

    fn step(is_deletion: bool, lits: &[i64]) -> Step {
        Step {
            place: Place::Line(1),
            is_deletion,
            lits: lits.to_vec(),
        }
    }

    fn refusal(claim: &[Vec<i64>], proof: &[Step]) -> Option<String> {
        let claim = claim.iter().map(|clause| step(false, clause)).collect();
        check(claim, proof, &Budget::default()).unwrap()
    }

    fn random_clause(variables: i64, rng: &mut Rng) -> Vec<i64> {
        let length = rng.random_range(1..=3);
        (0..length)
            .map(|_| rng.random_range(1..=variables) * [1, -1].choose(rng).unwrap())
            .collect()
    }

    fn random_claim(rng: &mut Rng) -> Vec<Vec<i64>> {
        let length = rng.random_range(0..14);
        (0..length).map(|_| random_clause(VARIABLES, rng)).collect()
    }

    fn is_satisfiable(claim: &[Vec<i64>]) -> bool {
        let holds = |lit: i64, setting: u32| (setting >> (lit.abs() - 1) & 1 == 1) == (lit > 0);
        (0..1 << VARIABLES).any(|setting| {
            claim
                .iter()
                .all(|clause| clause.iter().any(|&lit| holds(lit, setting)))
        })
    }

    /// A forger who keeps each random step that the checker lets pass, and so gets as far as any
    /// can.
    #[test]
    fn no_proof_of_a_satisfiable_formula_is_accepted() {
        let mut lemmas_passed = 0;
        for seed in 0..400 {
            let rng = &mut seeded(70, seed);
            let claim = random_claim(rng);
            if !is_satisfiable(&claim) {
                continue;
            }
            let mut clauses = claim.clone();
            let mut proof = Vec::new();
            for _ in 0..60 {
                let doomed = clauses.choose(rng).filter(|_| rng.random_bool(0.3));
                let lemma = random_clause(VARIABLES + FRESH_VARIABLES, rng);
                proof.push(step(doomed.is_some(), doomed.unwrap_or(&lemma)));
                match refusal(&claim, &proof).as_deref() {
                    None => panic!("seed {seed}: {proof:?} refutes the satisfiable {claim:?}"),
                    Some(UNFINISHED) if doomed.is_none() => clauses.push(lemma),
                    Some(UNFINISHED) => {}
                    Some(_) => drop(proof.pop()),
                }
            }
            lemmas_passed += clauses.len() - claim.len();
        }
        assert!(lemmas_passed > 3000, "{lemmas_passed}");
    }

    /// All clauses over the first variables, longest first, are a proof of any formula that has no
    /// model.
    #[test]
    fn a_proof_by_cases_holds_exactly_if_there_is_no_model() {
        let case = |length: i64, signs: i64| -> Vec<_> {
            (1..=length)
                .map(|variable| {
                    if signs >> (variable - 1) & 1 == 1 {
                        variable
                    } else {
                        -variable
                    }
                })
                .collect()
        };
        let cases = (0..=VARIABLES)
            .rev()
            .flat_map(|length| (0..1 << length).map(move |signs| case(length, signs)));
        let proof: Vec<_> = cases.map(|lemma| step(false, &lemma)).collect();
        for seed in 0..500 {
            let claim = random_claim(&mut seeded(71, seed));
            assert_eq!(
                refusal(&claim, &proof).is_some(),
                is_satisfiable(&claim),
                "{claim:?}"
            );
        }
    }

    #[test]
    fn a_definition_of_a_fresh_variable_follows() {
        let claim = [vec![1, 2], vec![-1, -2]];
        let definition =
            [[9, -1].as_slice(), &[9, -2], &[-9, 1, 2]].map(|lemma| step(false, lemma));
        assert_eq!(refusal(&claim, &definition).as_deref(), Some(UNFINISHED));
    }
}
