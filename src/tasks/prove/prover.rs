//! Makes the files of a proof, and checks such files.

use std::io::{self, Read};

use super::drat::{self, CLAIM, PROOF};
use super::statement::{Checked, PUZZLE, Statement, read_puzzle, write_puzzle};
use crate::base::budget::{Budget, Limits};
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::grid::Cell;
use crate::formula::Spool;
use crate::light_up::{Board, Objective};
use crate::models::Engine;
use crate::solve::Workspace;
use crate::tasks::bounded::{Halt, settle, within};
use crate::tasks::setting::analyze::Solvability;

/// Proves that a board is unsolvable, or that its solution is unique, and checks such proofs.
///
/// A proof is a few named files. The caller keeps them, be it in a folder or in memory.
#[derive(Clone, Debug, Default)]
pub struct Prover {
    limits: Limits,
}

/// What [`Prover::prove`] finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proof {
    /// What is proven. With several solutions there is nothing to prove.
    pub verdict: Solvability,
    /// The bulbs of no solution, of the only one, or of two.
    pub solutions: Vec<Vec<Cell>>,
    /// Each file's name and contents. There are none unless the proof has been checked.
    pub files: Vec<(&'static str, Vec<u8>)>,
}

/// What [`Prover::check`] finds.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ProofCheck {
    /// Whether the proof was followed to its end, and holds.
    pub holds: bool,
    /// Why it is refused, if it is.
    pub refusal: Option<String>,
    /// What it proves, if it holds.
    pub statement: Option<Statement>,
}

impl ProofCheck {
    pub(super) fn of(checked: Result<Checked, Stop>) -> Finding<Self> {
        Finding::of(|check: &mut Self| {
            match checked? {
                Checked::Holds(statement) => {
                    (check.holds, check.statement) = (true, Some(statement))
                }
                Checked::Refused(cause) => check.refusal = Some(cause),
            }
            Ok(())
        })
    }
}

impl Prover {
    /// The names of the files of a proof.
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
        let budget = self.limits.start();
        let found = Workspace::default()
            .two_solutions(board, &budget)
            .or_fault(Engine::Native)?;
        let (solutions, verdict) = (found.value, Solvability::Unknown);
        let files = match (found.stop, solutions.len()) {
            (_, 2..) => Ok(Vec::new()),
            (Some(stop), _) => Err(stop),
            (None, _) => {
                let statement = Statement {
                    board: board.clone(),
                    bulbs: solutions.first().cloned(),
                    objective: Objective::Any,
                };
                settle(within(&budget, move |budget| {
                    write_and_check(&statement, budget)
                }))?
            }
        };
        let solutions = solutions
            .iter()
            .map(|bulbs| board.size.cells(bulbs))
            .collect();
        Ok(Finding::starting_with(
            Proof {
                verdict,
                solutions,
                files: Vec::new(),
            },
            |proof| {
                (proof.files, proof.verdict) = (files?, Solvability::of(proof.solutions.len()));
                Ok(())
            },
        ))
    }

    /// Checks the proof in the files that `open` gives by name. One that lacks its puzzle can be
    /// refused, but never holds: it stops with [`Stop::NoPuzzle`].
    ///
    /// # Errors
    ///
    /// If a file is malformed, or the claim or the proof is missing. The message starts with its
    /// name.
    pub fn check<F: Read>(
        &self,
        open: impl FnMut(&str) -> io::Result<F>,
    ) -> Result<Finding<ProofCheck>, Error> {
        Ok(ProofCheck::of(settle(load_and_check(
            open,
            &self.limits.start(),
        ))?))
    }
}

fn write_and_check(
    statement: &Statement,
    budget: &Budget,
) -> Result<Vec<(&'static str, Vec<u8>)>, Halt> {
    let puzzle = write_puzzle(&statement.board)?;
    let [claim, proof] = drat::write(statement, budget)?;
    match drat::check(&claim, &proof, Some(read_puzzle(&puzzle)?), budget)? {
        Checked::Holds(proven) if proven == *statement => {
            Ok(vec![(CLAIM, claim), (PROOF, proof), (PUZZLE, puzzle)])
        }
        Checked::Holds(_) => Err(Error::fault("the proof is of another statement").into()),
        Checked::Refused(cause) => {
            Err(Error::fault(format!("the checker refused the proof: {cause}")).into())
        }
    }
}

fn load_and_check<F: Read>(
    mut open: impl FnMut(&str) -> io::Result<F>,
    budget: &Budget,
) -> Result<Checked, Halt> {
    let (claim, proof) = (
        load(CLAIM, open(CLAIM), budget)?,
        load(PROOF, open(PROOF), budget)?,
    );
    let puzzle = match open(PUZZLE) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        file => Some(load(PUZZLE, file, budget)?),
    };
    within(budget, move |budget| {
        drat::check(
            &claim,
            &proof,
            puzzle.as_deref().map(read_puzzle).transpose()?,
            budget,
        )
    })
}

fn load(name: &str, file: io::Result<impl Read>, budget: &Budget) -> Result<Vec<u8>, Halt> {
    let (bytes, copied) = Spool::fill_with(budget, |out| {
        Ok(file.and_then(|mut file| io::copy(&mut file, out)))
    })?;
    copied.map_err(|error| Error::io(error).within(name))?;
    Ok(bytes)
}
