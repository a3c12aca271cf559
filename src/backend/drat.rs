//! Refutations in DRAT: written by varisat, and checked by dratify, which shares no code with it.

use std::io::{BufRead, Write};

use rustc_hash::FxHashMap;
use varisat::ProofFormat;

use super::Cnf;
use super::sat::Varisat;
use crate::base::budget::Budget;
use crate::base::error::{Error, quoted};
use crate::base::finding::Stop;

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

/// A line of a claim or a proof.
pub(crate) struct Step {
    line: usize,
    is_deletion: bool,
    lits: Vec<dratify::Lit>,
}

/// Reads DIMACS clauses and DRAT steps. It renumbers variables densely, so that a huge number in a
/// file costs no memory.
#[derive(Default)]
pub(crate) struct Checker {
    numbers: FxHashMap<u64, u32>,
}

impl Checker {
    pub fn read(&mut self, text: impl BufRead) -> Result<Vec<Step>, Error> {
        let mut steps = Vec::new();
        let mut open = None::<Step>;
        for (line, text) in (1..).zip(text.lines()) {
            let text = text.map_err(|error| Error::at(line, error.to_string()))?;
            if text.trim_start().starts_with(['c', 'p']) {
                continue;
            }
            for word in text.split_whitespace() {
                let step = open.get_or_insert(Step { line, is_deletion: false, lits: Vec::new() });
                match word.parse::<i64>() {
                    Ok(0) => steps.extend(open.take()),
                    Ok(lit) => {
                        let fresh = self.numbers.len() as u32;
                        step.lits
                            .push(*self.numbers.entry(lit.unsigned_abs()).or_insert(fresh) * 2 + u32::from(lit < 0));
                    }
                    Err(_) if word == "d" && step.lits.is_empty() => step.is_deletion = true,
                    Err(_) => return Err(Error::at(line, format!("{} is not a literal", quoted(word)))),
                }
            }
        }
        open.map_or(Ok(steps), |step| Err(Error::at(step.line, "the last clause does not end in 0")))
    }

    /// Checks `proof` against `claim`. The inner error says why it is refused.
    pub fn check(&self, claim: Vec<Step>, proof: &[Step], budget: &Budget) -> Result<Result<(), String>, Stop> {
        let clauses: Vec<_> = claim.into_iter().map(|clause| clause.lits).collect();
        let mut checker = dratify::Checker::new(self.numbers.len() as u32, &clauses, true, true);
        for step in proof {
            budget.check()?;
            if !checker.check_step(step.is_deletion, &step.lits) {
                return Ok(Err(format!("the clause on line {} of the proof does not follow", step.line)));
            } else if step.lits.is_empty() && !step.is_deletion {
                return Ok(Ok(()));
            }
        }
        Ok(checker
            .check_step(false, &[])
            .then_some(())
            .ok_or_else(|| "the proof ends without a contradiction".to_owned()))
    }
}
