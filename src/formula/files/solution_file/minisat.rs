//! MiniSat's result file, and the verdict that it prints.

use super::answer::{SolutionFile, SolverStatus, cut_off, lines};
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
    if status == SolverStatus::Feasible {
        let is_whole = rest.try_fold(false, |_, (line, text)| solution.add_literals(line, text))?;
        return is_whole.then_some(solution).ok_or_else(|| cut_off(text));
    }
    rest.next().map_or(Ok(solution), |(line, _)| {
        Err(Error::at(line, "only SAT is followed by values"))
    })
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
