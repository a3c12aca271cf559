//! Writes a proof's folder as the native engine searches.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::log::Log;
use super::{CLAIM, PROOF, checker, claim};
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::grid::Cell;
use crate::base::system::platform::lock;
use crate::light_up::{Board, Objective};
use crate::models::Engine;
use crate::solve::Workspace;
use crate::tasks::prove::result::{Proof, ProofCheck};
use crate::tasks::prove::statement::{PUZZLE, ProofVerdict, Statement, write_puzzle};

/// Has the native engine prove its own verdict on a board, in the format of the proof checker
/// VeriPB.
///
/// A proof can be large, so it goes to a file as it is found.
#[derive(Clone, Debug, Default)]
pub struct VeripbProver {
    objective: Objective,
    limits: Limits,
}

/// What a [`VeripbProver`] has written. Nothing has checked it yet.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Logged {
    /// What the proof is of. It is `None`, and the proof is of no use, if the work was stopped, or
    /// if the board has several solutions and there is no objective.
    pub statement: Option<Statement>,
    /// The bulbs of no solution, of the only or the best one, or of two.
    pub solutions: Vec<Vec<Cell>>,
}

impl VeripbProver {
    /// The names of the files of a proof: the claim, the steps and the board.
    pub const FILES: &[&str] = &[CLAIM, PROOF, PUZZLE];

    /// A prover of "unsolvable" or "unique", with the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Proves the fewest or the most bulbs instead, unless the board is unsolvable.
    #[must_use]
    pub fn objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Limits the writing of a proof, and its check, each alone.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// [Writes](Self::write) a proof into a folder, and [checks](Self::check) it. If only the check
    /// is stopped, the proof keeps its verdict, and can be checked later or elsewhere.
    ///
    /// # Errors
    ///
    /// Those of both steps, and if VeriPB refuses the proof.
    pub fn prove(&self, board: &Board, folder: &Path) -> Result<Finding<Proof>, Error> {
        let logged = self.write(board, folder)?;
        let mut stop = logged.stop;
        let mut proof = Proof {
            solutions: logged.value.solutions,
            ..Proof::default()
        };
        if let Some(statement) = logged.value.statement {
            let check = self.check(folder)?;
            if let Some(cause) = check.value.refusal {
                return Err(Error::usage(format!(
                    "{cause}; it must be version 3, and if it is, this is a fault in bulbs"
                )));
            }
            proof.verdict = statement.verdict();
            proof.checked = check.value.holds;
            stop = check.stop;
        } else if stop.is_none() {
            proof.verdict = ProofVerdict::Multiple;
        }
        Ok(Finding { value: proof, stop })
    }

    /// Writes the files of a proof into a folder that has none of them.
    ///
    /// # Errors
    ///
    /// If a file cannot be written, or a solution of the engine breaks the rules.
    pub fn write(&self, board: &Board, folder: &Path) -> Result<Finding<Logged>, Error> {
        let create = |name| File::create_new(folder.join(name)).map_err(in_file(name));
        let logged = self.log(board, create(PROOF)?)?;
        if let Some(statement) = &logged.value.statement {
            claim::write_file(&create(CLAIM)?, statement).map_err(in_file(CLAIM))?;
            let puzzle = write_puzzle(board)?;
            let mut file = create(PUZZLE)?;
            file.write_all(&puzzle).map_err(in_file(PUZZLE))?;
        }
        Ok(logged)
    }

    /// Writes the steps of the proof alone.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn log(
        &self,
        board: &Board,
        out: impl Write + Send + 'static,
    ) -> Result<Finding<Logged>, Error> {
        let log = Arc::new(Mutex::new(Log::start(board, out)));
        let solutions = match self.search(board, &log) {
            Ok(solutions) => solutions,
            Err(stop) => return Finding::stopped(stop).or_fault(Engine::Native),
        };
        let statement = match solutions.as_slice() {
            [] => Some(Statement::new(board.clone(), None, Objective::Any)),
            [bulbs] => {
                let objective = self.objective_for(board);
                Some(Statement::new(
                    board.clone(),
                    Some(bulbs.clone()),
                    objective,
                ))
            }
            _ => None,
        };
        if let Some(statement) = &statement {
            lock(&log).conclude(statement).map_err(in_file(PROOF))?;
        }
        Ok(Finding::finished(Logged {
            statement,
            solutions: solutions.iter().map(|it| board.size.cells(it)).collect(),
        }))
    }

    /// Without a white cell, a claim could not say which objective it has.
    fn objective_for(&self, board: &Board) -> Objective {
        match board.whites().next() {
            Some(_) => self.objective,
            None => Objective::Any,
        }
    }

    /// The best solution, or without an objective up to two. An optimum is found first with no
    /// journal, since only "there is no better one" needs a proof.
    fn search<W: Write + Send + 'static>(
        &self,
        board: &Board,
        log: &Arc<Mutex<Log<W>>>,
    ) -> Result<Vec<Vec<usize>>, Stop> {
        let objective = self.objective_for(board);
        let budget = &self.limits.start();
        let mut workspace = Workspace::default();
        let native = &mut workspace.native;
        let best = match objective {
            Objective::Any => None,
            _ => native.solve(board, objective, budget).complete()?,
        };
        let Some(best) = best else {
            native.keep_journal(Box::new(log.clone()), board);
            return workspace.two_solutions(board, budget).complete();
        };
        let referee = &mut workspace.referee;
        referee.verify(board, &best).map_err(Stop::Invalid)?;
        lock(log).improve_on(&best);
        native.keep_journal(Box::new(log.clone()), board);
        native.refute_better(board, &best, objective, budget)?;
        Ok(vec![best])
    }

    /// Writes the claim again from the folder's puzzle, compares the two, and runs the `veripb`
    /// command. Without that command, it stops with [`Stop::NoChecker`].
    ///
    /// # Errors
    ///
    /// If a file is missing, or the puzzle is malformed. The message starts with the file's name.
    pub fn check(&self, folder: &Path) -> Result<Finding<ProofCheck>, Error> {
        ProofCheck::finding(checker::check(folder, &self.limits.start()))
    }
}

fn in_file(name: &'static str) -> impl Fn(io::Error) -> Error {
    move |error| Error::io(error).within(name)
}
