//! Writes a proof's folder as the native engine searches, and has VeriPB check such a folder.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::claim;
use super::log::{Log, value};
use crate::base::budget::{Budget, Limits};
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::grid::Cell;
use crate::base::platform::lock;
use crate::base::text::printable;
use crate::formats::read_text;
use crate::light_up::{Board, Objective};
use crate::models::Engine;
use crate::process::program::{Abort, Program};
use crate::solve::Workspace;
use crate::tasks::bounded::{Halt, settle, within};
use crate::tasks::prove::prover::ProofCheck;
use crate::tasks::prove::statement::{Checked, PUZZLE, Statement, read_puzzle, write_puzzle};

const CLAIM: &str = "claim.opb";
const PROOF: &str = "proof.pbp";
const MAX_FILE_BYTES: usize = 2 << 30;
const MAX_CHECKER_OUTPUT: usize = 16 << 20;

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
    /// The names of the files of a proof.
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

    /// Writes the files of a proof into a folder that has none of them.
    ///
    /// # Errors
    ///
    /// If a file cannot be written, or a solution of the engine breaks the rules.
    pub fn write(&self, board: &Board, folder: &Path) -> Result<Finding<Logged>, Error> {
        let create = |name: &str| {
            File::create_new(folder.join(name)).map_err(|error| Error::io(error).within(name))
        };
        let logged = self.log(board, create(PROOF)?)?;
        if let Some(statement) = &logged.value.statement {
            let mut out = BufWriter::new(create(CLAIM)?);
            claim::write(&mut out, statement)
                .and_then(|()| out.flush())
                .map_err(|error| Error::io(error).within(CLAIM))?;
            create(PUZZLE)?
                .write_all(&write_puzzle(board)?)
                .map_err(|error| Error::io(error).within(PUZZLE))?;
        }
        Ok(logged)
    }

    /// Writes the proof alone.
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
        // Without a white cell, a claim could not say which objective it has.
        let objective = if board.whites().next().is_some() {
            self.objective
        } else {
            Objective::Any
        };
        let found = Self::search(board, objective, &log, &self.limits.start());
        let solutions = Finding::of(|solutions: &mut Vec<_>| found.map(|found| *solutions = found))
            .or_fault(Engine::Native)?;
        let objective = if solutions.value.is_empty() {
            Objective::Any
        } else {
            objective
        };
        let bulbs = solutions
            .value
            .iter()
            .at_most_one()
            .ok()
            .filter(|_| solutions.stop.is_none());
        let statement = bulbs.map(|bulbs| Statement {
            board: board.clone(),
            bulbs: bulbs.cloned(),
            objective,
        });
        if let Some(bulbs) = bulbs {
            lock(&log)
                .conclude(objective, bulbs.map_or(0, Vec::len))
                .map_err(|error| Error::io(error).within(PROOF))?;
        }
        Ok(solutions.map(|all| Logged {
            statement,
            solutions: all.iter().map(|bulbs| board.size.cells(bulbs)).collect(),
        }))
    }

    fn search<W: Write + Send + 'static>(
        board: &Board,
        objective: Objective,
        log: &Arc<Mutex<Log<W>>>,
        budget: &Budget,
    ) -> Result<Vec<Vec<usize>>, Stop> {
        let mut workspace = Workspace::default();
        if objective != Objective::Any
            && let Some(best) = workspace
                .native
                .solve(board, objective, budget)
                .complete()?
        {
            workspace
                .referee
                .verify(board, &best)
                .map_err(Stop::Invalid)?;
            lock(log).improve_on(&best);
            workspace.native.keep_journal(Box::new(log.clone()), board);
            return workspace
                .native
                .refute_better(board, &best, objective, budget)
                .map(|()| vec![best]);
        }
        workspace.native.keep_journal(Box::new(log.clone()), board);
        workspace.two_solutions(board, budget).complete()
    }

    /// Writes the claim again from the folder's puzzle, compares the two, and runs the `veripb`
    /// command. Without that command, it stops with [`Stop::NoChecker`].
    ///
    /// # Errors
    ///
    /// If a file is missing, or the puzzle is malformed. The message starts with the file's name.
    pub fn check(&self, folder: &Path) -> Result<Finding<ProofCheck>, Error> {
        Ok(ProofCheck::of(settle(check(folder, &self.limits.start()))?))
    }
}

fn check(folder: &Path, budget: &Budget) -> Result<Checked, Halt> {
    let open =
        |name: &str| File::open(folder.join(name)).map_err(|error| Error::io(error).within(name));
    let read =
        |name: &str| read_text(open(name)?, MAX_FILE_BYTES).map_err(|error| error.within(name));
    let (claim, puzzle, _) = (read(CLAIM)?, read(PUZZLE)?, open(PROOF)?);
    let compared = within(budget, move |_| {
        Ok(claim::statement_of(&claim, read_puzzle(puzzle.as_bytes())?))
    })?;
    let statement = match compared {
        Ok(statement) => statement,
        Err(cause) => return Ok(Checked::Refused(cause)),
    };
    // The checker gets our own copy, so that it cannot read a comment or a line's end otherwise
    // than we did.
    let write_copy = || {
        let mut copy = BufWriter::new(tempfile::NamedTempFile::new()?);
        claim::write(&mut copy, &statement)
            .and_then(|()| copy.flush())
            .map(|()| copy)
    };
    let copy = write_copy().map_err(|error| {
        Stop::Failed(format!(
            "a temporary copy of the claim could not be written: {error}"
        ))
    })?;
    let conclusion = match (statement.objective, &statement.bulbs) {
        (objective @ (Objective::Fewest | Objective::Most), Some(bulbs)) => {
            format!("BOUNDS {0} <= obj <= {0}", value(objective, bulbs.len()))
        }
        _ => "UNSATISFIABLE".to_owned(),
    };
    let refusal = run_checker(
        copy.get_ref().path(),
        &std::path::absolute(folder.join(PROOF)).map_err(Error::io)?,
        &conclusion,
        budget,
    )?;
    Ok(refusal.map_or(Checked::Holds(statement), Checked::Refused))
}

/// Why the proof does not reach the conclusion, if it does not.
fn run_checker(
    claim: &Path,
    proof: &Path,
    conclusion: &str,
    budget: &Budget,
) -> Result<Option<String>, Halt> {
    let program = Program::parse("veripb --opb --force-checked-deletion")?
        .with_argument(&claim.to_string_lossy());
    program.require_found().map_err(|_| Stop::NoChecker)?;
    let run = program
        .run(
            Some(proof.as_os_str()),
            Vec::new(),
            MAX_CHECKER_OUTPUT,
            budget,
        )
        .map_err(|abort| match abort {
            Abort::Stopped(stop) => stop,
            other => Stop::Failed(format!("veripb: {other}")),
        })?;
    let said =
        String::from_utf8_lossy(&[&run.output[..], b"\n", &run.errors].concat()).into_owned();
    let verified = said
        .lines()
        .find_map(|line| line.strip_prefix("s VERIFIED "))
        .filter(|_| run.status.success());
    Ok(match verified {
        _ if run.status.code().is_none() => {
            return Err(Stop::Failed(format!("veripb ended with {}", run.describe())).into());
        }
        // VeriPB only warns of a step that is taken on trust.
        Some(_) if said.to_lowercase().contains("assumption") => {
            Some("the proof takes a step on trust".to_owned())
        }
        Some(verified) if verified.trim() == conclusion => None,
        Some(other) => Some(format!(
            "the proof concludes `{}`, and not `{conclusion}`",
            printable(other)
        )),
        None => {
            let errors = String::from_utf8_lossy(&run.errors);
            let errors = errors
                .split("Stack backtrace")
                .next()
                .unwrap_or_default()
                .split_whitespace()
                .take(40)
                .join(" ");
            Some(format!(
                "veripb refuses the proof: {}",
                printable(&errors.chars().take(300).collect::<String>())
            ))
        }
    })
}
