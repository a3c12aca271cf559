//! Refutations in DRAT: written by varisat, and checked by dratify, which shares no code with it.

use std::io::Write;

use rustc_hash::FxHashMap;
use varisat::ProofFormat;

use super::Cnf;
use super::drat_file::Step;
use super::sat::Varisat;
use crate::base::budget::Budget;
use crate::base::finding::Stop;

/// How many clauses may be read or copied between two polls.
pub(crate) const STEPS_PER_POLL: usize = 1 << 12;

/// Writes a proof that `cnf` is unsatisfiable. Returns false if it is not.
pub(crate) fn refute(cnf: &Cnf, proof: &mut impl Write, budget: &Budget) -> Result<bool, Stop> {
    cnf.check()?;
    let mut solver = Varisat::new(&mut *proof, ProofFormat::Drat, budget.clone());
    let is_refuted = solver.solve(cnf)?.is_none();
    solver.finish_proof()?;
    // varisat leaves out the empty clause when it meets the conflict while loading; checkers want it.
    proof.write_all(b"0\n").and_then(|()| proof.flush()).map_err(|error| Stop::Failed(error.to_string()))?;
    Ok(is_refuted)
}

/// Checks `proof` against `claim`. Returns why it is refused, if it is.
///
/// dratify cannot be polled while it takes in the claim, so a caller with a deadline supervises this.
pub(crate) fn check(claim: Vec<Step>, proof: &[Step], budget: &Budget) -> Result<Option<String>, Stop> {
    // Variables are numbered densely, so that a huge number in a file costs no memory.
    let mut numbers = FxHashMap::<u64, u32>::default();
    let mut renumber = |step: &Step| -> Vec<dratify::Lit> {
        let lits = step.lits.iter().map(|lit| {
            let fresh = numbers.len() as u32;
            *numbers.entry(lit.unsigned_abs()).or_insert(fresh) * 2 + u32::from(*lit < 0)
        });
        lits.collect()
    };
    let mut clauses = Vec::new();
    for clause in claim {
        if clauses.len().is_multiple_of(STEPS_PER_POLL) {
            budget.check()?;
        }
        clauses.push(renumber(&clause));
    }
    let variables = clauses.iter().flatten().max().map_or(0, |&lit| dratify::var_of(lit) + 1);
    let mut checker = dratify::Checker::new(variables, &clauses, true, true);
    for step in proof {
        budget.check()?;
        if !checker.check_step(step.is_deletion, &renumber(step)) {
            return Ok(Some(format!("the clause {} of the proof does not follow", step.place)));
        } else if step.lits.is_empty() && !step.is_deletion {
            return Ok(None);
        }
    }
    Ok((!checker.check_step(false, &[])).then(|| "the proof ends without a contradiction".to_owned()))
}
