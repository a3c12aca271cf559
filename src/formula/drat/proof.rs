//! Refutations in DRAT: written by varisat, and followed by a checker that shares no code with it.

use std::io::Write;

use super::checker::Checker;
use super::file::Clause;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::Pacer;
use crate::formula::Cnf;
use crate::formula::solvers::Varisat;

const UNFINISHED: &str = "the proof ends without a contradiction";

/// Writes a proof that `cnf` is unsatisfiable. Returns false if it is not.
pub(crate) fn refute(cnf: &Cnf, proof: &mut impl Write, budget: &Budget) -> Result<bool, Stop> {
    cnf.check()?;
    let mut solver = Varisat::proving(&mut *proof, budget);
    let is_refuted = solver.solve(cnf)?.is_none();
    solver.finish_proof()?;
    // varisat leaves out the empty clause if it meets the conflict while loading. Checkers want it.
    let ended = proof.write_all(b"0\n").and_then(|()| proof.flush());
    ended.map_err(|error| Stop::Failed(error.to_string()))?;
    Ok(is_refuted)
}

/// Checks `proof` against `claim`. Returns why it is refused, if it is.
pub(crate) fn check(
    claim: Vec<Clause>,
    proof: &[Clause],
    budget: &Budget,
) -> Result<Option<String>, Stop> {
    budget.check()?;
    let mut checker = Checker::default();
    let mut pacer = Pacer::default();
    for clause in claim {
        pacer.charge(Clause::WORK, budget)?;
        checker.add_premise(&clause.lits);
    }
    for clause in proof {
        // One lemma can take a pass over the whole formula.
        budget.check()?;
        if checker.is_refuted() {
            break;
        }
        if clause.is_deletion {
            checker.delete(&clause.lits);
        } else if !checker.add_lemma(&clause.lits) {
            let cause = format!("the clause {} of the proof does not follow", clause.place);
            return Ok(Some(cause));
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

    fn addition(lits: &[i64]) -> Clause {
        Clause {
            place: Place::Line(1),
            is_deletion: false,
            lits: lits.to_vec(),
        }
    }

    fn deletion(lits: &[i64]) -> Clause {
        Clause {
            is_deletion: true,
            ..addition(lits)
        }
    }

    fn refusal(claim: &[Vec<i64>], proof: &[Clause]) -> Option<String> {
        let claim = claim.iter().map(|clause| addition(clause)).collect();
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

    /// A forger who keeps each random clause that the checker lets pass, and so gets as far as any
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
                proof.push(match doomed {
                    Some(doomed) => deletion(doomed),
                    None => addition(&lemma),
                });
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
        let proof: Vec<_> = cases.map(|lemma| addition(&lemma)).collect();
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
        let definition = [[9, -1].as_slice(), &[9, -2], &[-9, 1, 2]].map(addition);
        assert_eq!(refusal(&claim, &definition).as_deref(), Some(UNFINISHED));
    }
}
