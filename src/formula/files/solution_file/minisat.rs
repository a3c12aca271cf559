//! MiniSat's result file, and the verdict that it prints.

use super::answer::{SolutionFile, SolverStatus};
use super::text::{cut_off, lines};
use crate::base::error::Error;

pub(crate) fn read(text: &str) -> Result<SolutionFile, Error> {
    let mut rest = lines(text);
    let status = match rest.next() {
        Some((_, "SAT")) => SolverStatus::Feasible,
        Some((_, "UNSAT")) => SolverStatus::Infeasible,
        Some((_, "INDET")) => SolverStatus::Undecided,
        _ => return Err(Error::at(1, "expected SAT, UNSAT or INDET")),
    };
    let mut solution = SolutionFile::new(status);
    let mut is_closed = false;
    for (line, text) in rest {
        if status != SolverStatus::Feasible {
            return Err(Error::at(line, "only SAT is followed by values"));
        }
        is_closed = solution.add_literals(line, text)?;
    }
    if status == SolverStatus::Feasible && !is_closed {
        return Err(cut_off(text));
    }
    Ok(solution)
}

/// The verdict on MiniSat's standard output, which never has the solution.
pub(crate) fn status_on_screen(output: &str) -> Option<SolverStatus> {
    lines(output).find_map(|(_, line)| match line {
        "SATISFIABLE" => Some(SolverStatus::Feasible),
        "UNSATISFIABLE" => Some(SolverStatus::Infeasible),
        "INDETERMINATE" | "*** INTERRUPTED ***" => Some(SolverStatus::Undecided),
        _ => None,
    })
}
