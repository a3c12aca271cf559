//! Runs an outside SAT solver as the SAT competition does: on a DIMACS file named as its last
//! argument.
//!
//! MiniSat and its kin print only a verdict, and write the solution to a file named after that one.
//! A solution is checked against the clauses before it is believed.

use std::fs;
use std::io;
use std::path::PathBuf;

use tempfile::TempDir;

use super::outside::{self, failure};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::formula::solution_file::{self, SolutionFile, SolverStatus};
use crate::formula::{Cnf, Spool, write};
use crate::process::program::{Finished, Program};

/// The value of each variable in some solution, if there is one. `conflicts` gets the solver's own
/// figure, even if it gives up.
pub(super) fn solve(
    program: &Program,
    cnf: &Cnf,
    budget: &Budget,
    conflicts: &mut Option<u64>,
) -> Result<Option<Vec<bool>>, Stop> {
    let dimacs = Spool::fill(budget, |out| write::dimacs(out, cnf, &[]))?;
    let job = Job::new(program, dimacs, budget)
        .map_err(|error| failure(program, &format!("its input could not be written: {error}")))?;
    let Reply { finished, answer } = job.ask()?;
    *conflicts = conflicts_on_screen(&String::from_utf8_lossy(&finished.output));

    let status = answer.as_ref().ok().map(|answer| answer.status);
    if !finished
        .status
        .code()
        .is_some_and(|code| goes_with(code, status))
    {
        return Err(failure(
            program,
            &format!("it ended with {}", finished.describe()),
        ));
    }
    let answer = answer.map_err(|cause| failure(program, &cause))?;
    let values = answer.numbered(cnf.variable_count());
    match answer.status {
        SolverStatus::Infeasible => Ok(None),
        SolverStatus::Undecided => Err(Stop::GaveUp),
        _ if cnf.holds_in(&values) => Ok(Some(values)),
        SolverStatus::BestSoFar => Err(Stop::GaveUp),
        _ => Err(failure(
            program,
            "its solution does not satisfy the formula",
        )),
    }
}

/// A solver, and a formula in a temporary folder.
struct Job<'a> {
    program: &'a Program,
    budget: &'a Budget,
    folder: TempDir,
}

/// How a run ended, and its answer or why that cannot be read.
struct Reply {
    finished: Finished,
    answer: Result<SolutionFile, String>,
}

impl<'a> Job<'a> {
    fn new(program: &'a Program, dimacs: Vec<u8>, budget: &'a Budget) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("bulbs-").tempdir()?;
        let job = Self {
            program,
            budget,
            folder,
        };
        fs::write(job.formula_file(), dimacs)?;
        Ok(job)
    }

    fn formula_file(&self) -> PathBuf {
        self.folder.path().join("formula.cnf")
    }

    fn result_file(&self) -> PathBuf {
        self.folder.path().join("result")
    }

    /// A solver that says "satisfiable" without a solution is run again, in MiniSat's way. Under
    /// its own name MiniSat is spared the first run.
    fn ask(&self) -> Result<Reply, Stop> {
        if !self.program.file_name().starts_with("minisat") {
            let reply = self.run(self.program, self.formula_file())?;
            let withholds_solution = reply.answer.is_err()
                && screen_status(&reply.finished) == Some(SolverStatus::Feasible);
            if !withholds_solution {
                return Ok(reply);
            }
        }
        let with_formula = self.program.with_arguments([self.formula_file()]);
        self.run(&with_formula, self.result_file())
    }

    fn run(&self, program: &Program, last_argument: PathBuf) -> Result<Reply, Stop> {
        let program = program.with_arguments([last_argument]);
        let finished = outside::run(&program, self.budget)?;
        let answer = self.read_answer(&finished);
        Ok(Reply { finished, answer })
    }

    fn read_answer(&self, finished: &Finished) -> Result<SolutionFile, String> {
        let output = String::from_utf8_lossy(&finished.output);
        let output_error = match solution_file::read_competition(&output) {
            Ok(answer) => return Ok(answer),
            Err(error) => error,
        };
        if let Some(status @ (SolverStatus::Infeasible | SolverStatus::Undecided)) =
            screen_status(finished)
        {
            return Ok(SolutionFile::new(status));
        }
        let Ok(result) = fs::read_to_string(self.result_file()) else {
            return Err(format!("in its output, {output_error}"));
        };
        solution_file::read_minisat(&result).map_err(|error| format!("in its result file, {error}"))
    }
}

fn screen_status(finished: &Finished) -> Option<SolverStatus> {
    solution_file::status_on_screen(&String::from_utf8_lossy(&finished.output))
}

/// Solvers end with a line such as `c conflicts: 12` or `Conflicts : 12`.
fn conflicts_on_screen(output: &str) -> Option<u64> {
    output.lines().rev().find_map(|line| {
        let (name, figures) = line.strip_prefix("c ").unwrap_or(line).split_once(':')?;
        if !name.trim().eq_ignore_ascii_case("conflicts") {
            return None;
        }
        figures.split_whitespace().next()?.parse().ok()
    })
}

/// Whether a solver ends with this code when it gives this answer. The competition has 10 for a
/// solution and 20 for none. clasp adds 20 for a search that was exhausted, 1 for one that was cut
/// short, and 32 for a lack of memory. CryptoMiniSat gives up with 15.
fn goes_with(code: i32, status: Option<SolverStatus>) -> bool {
    match status {
        Some(SolverStatus::Infeasible) => matches!(code, 0 | 20),
        Some(SolverStatus::Undecided | SolverStatus::BestSoFar) => {
            matches!(code, 0 | 1 | 10 | 11 | 15 | 20 | 33)
        }
        _ => matches!(code, 0 | 10 | 11 | 20 | 30 | 31),
    }
}
