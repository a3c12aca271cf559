//! Runs an outside ILP solver on an LP file, and reads the solution file that it writes.
//!
//! A solution is checked against the rows before it is believed. "Optimal" and "infeasible" are
//! believed only of a solver that did not stop at a limit of its own.

use std::fs;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use tempfile::TempDir;

use super::outside::{self, failure};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::finding::Stop;
use crate::base::system::platform::Instant;
use crate::base::text::quoted;
use crate::formula::solution_file::{self, SolutionFile, SolverStatus};
use crate::formula::{Linear, Spool, write};
use crate::process::program::{Finished, Program};

const MODEL: &str = "{model}";
const SOLUTION: &str = "{solution}";
const OPTIONS: &str = "{options}";
/// By default HiGHS and Gurobi call a solution optimal that is within 0.01% of their bound.
const HIGHS_OPTIONS: &str = "mip_rel_gap = 0\n";

/// The arguments for a solver that is named without any.
const USUAL_ARGUMENTS: [(&str, &[&str]); 5] = [
    ("cbc", &[MODEL, "solve", "solu", SOLUTION]),
    (
        "highs",
        &[
            MODEL,
            "--solution_file",
            SOLUTION,
            "--options_file",
            OPTIONS,
        ],
    ),
    ("glpsol", &["--lp", MODEL, "--write", SOLUTION]),
    (
        "scip",
        &[
            "-c",
            "read \"{model}\" optimize write solution \"{solution}\" quit",
        ],
    ),
    (
        "gurobi_cl",
        &["MIPGap=0", "LogFile=", "ResultFile={solution}", MODEL],
    ),
];

/// Tells a command that cannot be given to [`Solver::ilp_solver`](crate::Solver::ilp_solver).
///
/// # Errors
///
/// If it is not the bare name of a solver that bulbs knows, and lacks `{model}` or `{solution}`.
pub fn require_ilp_solver(program: &Program) -> Result<(), Error> {
    command(program).map(drop)
}

/// The command with its placeholders.
fn command(program: &Program) -> Result<Program, Error> {
    let arguments = program.arguments();
    let name = program.file_name().trim_end_matches(".exe");
    if arguments.is_empty()
        && let Some((_, usual)) = USUAL_ARGUMENTS.iter().find(|(known, _)| *known == name)
    {
        return Ok(program.with_arguments(*usual));
    }
    let has = |placeholder| arguments.iter().any(|word| word.contains(placeholder));
    if has(MODEL) && has(SOLUTION) {
        return Ok(program.clone());
    }
    Err(Error::usage(format!(
        "the ILP solver {} needs {MODEL} and {SOLUTION} in its command, for the LP file and for its \
         answer; only a bare {} can do without",
        quoted(program.command()),
        USUAL_ARGUMENTS.map(|(name, _)| name).join(", ")
    )))
}

/// Puts the value of each variable in a best solution in `best`, or after a stop the best so far.
/// `nodes` gets the size of the search, if the solver tells it.
pub(super) fn solve(
    program: &Program,
    linear: &Linear,
    budget: &Budget,
    best: &mut Option<Vec<f64>>,
    nodes: &mut Option<u64>,
) -> Result<(), Stop> {
    let fail = |cause: &str| failure(program, cause);
    let files = Files::of(model_text(linear, budget)?)
        .map_err(|error| fail(&format!("its input could not be written: {error}")))?;
    let command = command(program).map_err(|error| fail(error.cause()))?;
    let start = Instant::now();
    let finished = outside::run(&files.named_in(command), budget)?;
    let log = Log(String::from_utf8_lossy(&finished.output).into_owned());
    *nodes = log.nodes();

    let mut answer = files
        .answer(&finished, &log)
        .map_err(|cause| fail(&cause))?;
    if answer.status == SolverStatus::Infeasible && log.may_have_run_out(start.elapsed()) {
        answer.status = SolverStatus::Undecided;
    }
    let values = answer.columns(linear.columns.len());
    match answer.status {
        SolverStatus::Infeasible => Ok(()),
        SolverStatus::Undecided => Err(Stop::GaveUp),
        status if linear.nearly_holds_in(&values) => {
            *best = Some(values);
            let any_will_do = linear.objective().next().is_none();
            if status == SolverStatus::Optimal || any_will_do {
                Ok(())
            } else {
                Err(Stop::GaveUp)
            }
        }
        SolverStatus::BestSoFar => Err(Stop::GaveUp),
        _ => Err(fail("its solution does not satisfy the formula")),
    }
}

/// Every column is named `x` and its number, so that any solver's answer can be read.
fn model_text(linear: &Linear, budget: &Budget) -> Result<Vec<u8>, Stop> {
    let names: Vec<_> = (1..=linear.columns.len())
        .map(|number| format!("x{number}"))
        .collect();
    let labels = write::Labels {
        notes: &[],
        names: &names,
        minimise: false,
    };
    Spool::fill(budget, |out| write::lp(out, linear, &labels))
}

/// The temporary folder of one run.
struct Files(TempDir);

impl Files {
    fn of(model: Vec<u8>) -> io::Result<Self> {
        let files = Self(tempfile::Builder::new().prefix("bulbs").tempdir()?);
        fs::write(files.path("model.lp"), model)?;
        fs::write(files.path("highs.txt"), HIGHS_OPTIONS)?;
        Ok(files)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn named_in(&self, command: Program) -> Program {
        command
            .filling(MODEL, &self.path("model.lp"))
            .filling(SOLUTION, &self.path("answer.sol"))
            .filling(OPTIONS, &self.path("highs.txt"))
    }

    fn answer(&self, finished: &Finished, log: &Log) -> Result<SolutionFile, String> {
        let bytes = fs::read(self.path("answer.sol")).unwrap_or_default();
        let gurobis_status = log.gurobis_status();
        if bytes.is_empty() {
            return match gurobis_status {
                Some(status @ (SolverStatus::Infeasible | SolverStatus::Undecided)) => {
                    Ok(SolutionFile::new(status))
                }
                _ => Err(format!(
                    "it ended with {}, and wrote no solution file",
                    finished.describe()
                )),
            };
        }
        let mut answer = solution_file::read(&String::from_utf8_lossy(&bytes))
            .map_err(|error| format!("in its solution file, {error}"))?;
        if answer.status == SolverStatus::Feasible && gurobis_status == Some(SolverStatus::Optimal)
        {
            answer.status = SolverStatus::Optimal;
        }
        Ok(answer)
    }
}

/// What a solver printed.
struct Log(String);

impl Log {
    fn after(&self, start: &str) -> Option<&str> {
        let mut lines = self.0.lines().rev();
        lines.find_map(|line| line.trim_start().strip_prefix(start))
    }

    /// Gurobi's solution file has no status.
    fn gurobis_status(&self) -> Option<SolverStatus> {
        let statuses = [
            ("Optimal solution found", SolverStatus::Optimal),
            ("Model is infeasible", SolverStatus::Infeasible),
            ("Time limit reached", SolverStatus::Undecided),
        ];
        let said = statuses
            .into_iter()
            .find(|(words, _)| self.after(words).is_some());
        said.map(|(_, status)| status)
    }

    /// When CBC's time runs out while it prepares, it calls the program infeasible. The only sign is
    /// that it was given a limit, and took that long.
    fn may_have_run_out(&self, taken: Duration) -> bool {
        let setting = self.after("seconds was changed from");
        let limit =
            setting.and_then(|rest| rest.split_whitespace().next_back()?.parse::<f64>().ok());
        limit.is_some_and(|limit| taken.as_secs_f64() >= limit)
    }

    /// As CBC, HiGHS, SCIP and Gurobi give them.
    fn nodes(&self) -> Option<u64> {
        let starts = [
            "Enumerated nodes:",
            "Nodes  ",
            "Solving Nodes      :",
            "Explored ",
        ];
        starts
            .into_iter()
            .find_map(|start| self.after(start)?.split_whitespace().next()?.parse().ok())
    }
}
