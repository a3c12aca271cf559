//! Runs an outside SAT solver as the SAT competition does: on a DIMACS file named as its last
//! argument.
//!
//! MiniSat and its kin print only a verdict, and write the solution to a file named after that one.

use std::fs;
use std::path::Path;

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::text::quoted;
use crate::formula::solution_file::{self, SolutionFile, SolverStatus};
use crate::formula::{Cnf, Spool, write};
use crate::process::program::{Abort, Finished, Program};

/// An outside solver may write this much besides its solution.
const MAX_CHATTER: usize = 256 << 20;

pub(in crate::formula) fn solve(
    program: &Program,
    cnf: &Cnf,
    budget: &Budget,
    conflicts: &mut Option<u64>,
) -> Result<Option<Vec<bool>>, Stop> {
    let failed = |cause: String| Stop::Failed(format!("{}: {cause}", quoted(&program.line)));
    let text = Spool::fill(budget, |out| write::dimacs(out, cnf, &[]))?;
    let unwritten = |error| failed(format!("its input could not be written: {error}"));
    let folder = tempfile::Builder::new()
        .prefix("bulbs-")
        .tempdir()
        .map_err(unwritten)?;
    let [formula, result] = ["formula.cnf", "result"].map(|name| folder.path().join(name));
    fs::write(&formula, text).map_err(unwritten)?;
    let run = |program: &Program, last: &Path| {
        program
            .run(Some(last.as_os_str()), Vec::new(), MAX_CHATTER, budget)
            .map_err(|abort| match abort {
                Abort::Stopped(stop) => stop,
                other => failed(other.to_string()),
            })
    };
    let run_with_result_file = || run(&program.with_argument(&formula.to_string_lossy()), &result);
    // Under its own name MiniSat is spared a second run.
    let is_minisat = program.file_name().starts_with("minisat");
    let mut finished = if is_minisat {
        run_with_result_file()?
    } else {
        run(program, &formula)?
    };
    let mut answer = read_answer(&finished, &result);
    if !is_minisat && answer.is_err() && screen_status(&finished) == Some(SolverStatus::Feasible) {
        finished = run_with_result_file()?;
        answer = read_answer(&finished, &result);
    }
    *conflicts = conflicts_on_screen(&String::from_utf8_lossy(&finished.output));
    let status = answer.as_ref().ok().map(|answer| answer.status);
    if !finished
        .status
        .code()
        .is_some_and(|code| goes_with(code, status))
    {
        return Err(failed(format!("it ended with {}", finished.describe())));
    }
    let answer = answer.map_err(failed)?;
    let values = answer.numbered(cnf.variable_count());
    let is_model = || {
        cnf.clauses_from(0)
            .all(|clause| clause.iter().any(|lit| lit.holds_in(&values)))
    };
    match answer.status {
        SolverStatus::Infeasible => Ok(None),
        SolverStatus::Undecided => Err(Stop::GaveUp),
        _ if is_model() => Ok(Some(values)),
        SolverStatus::BestSoFar => Err(Stop::GaveUp),
        _ => Err(failed(
            "its solution does not satisfy the formula".to_owned(),
        )),
    }
}

/// Solvers end with a line such as `c conflicts: 12` or `Conflicts : 12`.
fn conflicts_on_screen(output: &str) -> Option<u64> {
    output.lines().rev().find_map(|line| {
        let (name, figures) = line.strip_prefix("c ").unwrap_or(line).split_once(':')?;
        figures
            .split_whitespace()
            .next()
            .filter(|_| name.trim().eq_ignore_ascii_case("conflicts"))?
            .parse()
            .ok()
    })
}

fn screen_status(finished: &Finished) -> Option<SolverStatus> {
    solution_file::status_on_screen(&String::from_utf8_lossy(&finished.output))
}

fn read_answer(finished: &Finished, result: &Path) -> Result<SolutionFile, String> {
    let printed = solution_file::read_competition(&String::from_utf8_lossy(&finished.output));
    printed.or_else(
        |error| match (screen_status(finished), fs::read_to_string(result)) {
            (Some(status @ (SolverStatus::Infeasible | SolverStatus::Undecided)), _) => {
                Ok(SolutionFile::new(status))
            }
            (_, Ok(text)) => solution_file::read_minisat(&text)
                .map_err(|error| format!("in its result file, {error}")),
            _ => Err(format!("in its output, {error}")),
        },
    )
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
