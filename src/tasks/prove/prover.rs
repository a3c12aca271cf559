//! Makes the files of a DRAT proof, and checks such files.

use std::io::{self, Read};

use super::drat::{self, CLAIM, PROOF};
use super::result::{NamedFile, Proof, ProofCheck};
use super::statement::{PUZZLE, ProofVerdict, Statement, read_puzzle, write_puzzle};
use crate::base::budget::{Budget, Limits};
use crate::base::error::Error;
use crate::base::finding::Finding;
use crate::formula::Spool;
use crate::light_up::{Board, Objective};
use crate::models::Engine;
use crate::solve::Workspace;
use crate::tasks::bounded::{Halt, within};

/// Proves that a board is unsolvable, or that its solution is unique, and checks such proofs.
///
/// A proof is a few named files. The caller keeps them, be it in a folder or in memory.
#[derive(Clone, Debug, Default)]
pub struct Prover {
    limits: Limits,
}

impl Prover {
    /// The names of the files of a proof: the claim, the steps and the board.
    pub const FILES: &[&str] = &[CLAIM, PROOF, PUZZLE];

    /// A prover with the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the whole work on a proof, its check included.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits }
    }

    /// Makes the files of a proof, and checks what they hold.
    ///
    /// # Errors
    ///
    /// If the engines or the checker contradict each other.
    pub fn prove(&self, board: &Board) -> Result<Finding<Proof>, Error> {
        // The native engine finds out what is true, and the SAT engine then proves it.
        let budget = self.limits.start();
        let found = Workspace::default()
            .two_solutions(board, &budget)
            .or_fault(Engine::Native)?;
        let solutions = found.value;
        let mut proof = Proof {
            solutions: solutions.iter().map(|it| board.size.cells(it)).collect(),
            ..Proof::default()
        };
        if solutions.len() > 1 {
            proof.verdict = ProofVerdict::Multiple;
            return Ok(Finding::finished(proof));
        }
        let mut stop = found.stop;
        if stop.is_none() {
            let bulbs = solutions.first().cloned();
            let statement = Statement::new(board.clone(), bulbs, Objective::Any);
            let verdict = statement.verdict();
            match within(&budget, move |budget| write_and_check(&statement, budget)) {
                Ok(files) => {
                    proof.verdict = verdict;
                    proof.checked = true;
                    proof.files = files;
                }
                Err(halt) => stop = Some(halt.into_stop()?),
            }
        }
        Ok(Finding { value: proof, stop })
    }

    /// Checks the proof in the files that `open` gives by name. One that lacks its puzzle can be
    /// refused, but never holds: it stops with [`Stop::NoPuzzle`](crate::Stop::NoPuzzle).
    ///
    /// # Errors
    ///
    /// If a file is malformed, or the claim or the proof is missing. The message starts with its
    /// name.
    pub fn check<F: Read>(
        &self,
        open: impl FnMut(&str) -> io::Result<F>,
    ) -> Result<Finding<ProofCheck>, Error> {
        ProofCheck::finding(load_and_check(open, &self.limits.start()))
    }
}

/// The check starts from the bytes of the files, as anyone else's would.
fn write_and_check(statement: &Statement, budget: &Budget) -> Result<Vec<NamedFile>, Halt> {
    let puzzle = write_puzzle(&statement.board)?;
    let files = drat::write(statement, budget)?;
    let check = drat::check(&files, Some(read_puzzle(&puzzle)?), budget)?;
    if let Some(cause) = check.refusal {
        return Err(Error::fault(format!("the checker refused the proof: {cause}")).into());
    }
    if check.statement.as_ref() != Some(statement) {
        return Err(Error::fault("the proof is of another statement").into());
    }
    Ok(vec![
        (CLAIM, files.claim),
        (PROOF, files.proof),
        (PUZZLE, puzzle),
    ])
}

fn load_and_check<F: Read>(
    mut open: impl FnMut(&str) -> io::Result<F>,
    budget: &Budget,
) -> Result<ProofCheck, Halt> {
    let files = drat::Files {
        claim: load(CLAIM, open(CLAIM), budget)?,
        proof: load(PROOF, open(PROOF), budget)?,
    };
    let puzzle = match open(PUZZLE) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        file => Some(load(PUZZLE, file, budget)?),
    };
    within(budget, move |budget| {
        let board = puzzle.as_deref().map(read_puzzle).transpose()?;
        drat::check(&files, board, budget)
    })
}

/// Reads a whole file, and polls as it does so.
fn load(name: &str, file: io::Result<impl Read>, budget: &Budget) -> Result<Vec<u8>, Halt> {
    let (bytes, copied) = Spool::fill_with(budget, |out| {
        Ok(file.and_then(|mut file| io::copy(&mut file, out)))
    })?;
    copied.map_err(|error| Error::io(error).within(name))?;
    Ok(bytes)
}
