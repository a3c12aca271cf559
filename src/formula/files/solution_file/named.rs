//! The files that list variables by name: those of CBC, HiGHS, SCIP and Gurobi.

use super::answer::{SolutionFile, SolverStatus, cut_off, lines};
use crate::base::error::Error;

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

pub(super) fn read_cbc(text: &str) -> Result<SolutionFile, Error> {
    let mut rest = lines(text);
    let (_, status) = rest.next().ok_or_else(|| cut_off(text))?;
    let mut solution = SolutionFile::new(match status {
        _ if status.starts_with("Optimal (within gap") => SolverStatus::Feasible,
        _ if status.starts_with("Optimal") => SolverStatus::Optimal,
        _ if status.to_lowercase().contains("infeasible") => {
            return Ok(SolutionFile::new(SolverStatus::Infeasible));
        }
        _ if status.starts_with("Stopped") && !status.contains("no integer solution") => {
            SolverStatus::BestSoFar
        }
        _ => return Ok(SolutionFile::new(SolverStatus::Undecided)),
    });
    for (line, text) in rest {
        match words(text.trim_start_matches('*'))[..] {
            [_, name, value, _] => solution.add_named(line, name, value)?,
            _ => {
                return Err(Error::at(
                    line,
                    "expected a number, a name, a value and a cost",
                ));
            }
        }
    }
    Ok(solution)
}

pub(super) fn read_highs(text: &str) -> Result<SolutionFile, Error> {
    let mut rest = lines(text).skip(1);
    let mut solution = SolutionFile::new(match rest.next().ok_or_else(|| cut_off(text))? {
        (_, "Optimal") => SolverStatus::Optimal,
        (_, "Infeasible") => return Ok(SolutionFile::new(SolverStatus::Infeasible)),
        _ => SolverStatus::BestSoFar,
    });
    if !matches!(rest.nth(1), Some((_, "Feasible"))) {
        let gave_up = solution.status != SolverStatus::Optimal;
        return gave_up
            .then(|| SolutionFile::new(SolverStatus::Undecided))
            .ok_or_else(|| cut_off(text));
    }
    // A negative count announces the sparse form, which adds an index to each line.
    let count = rest.find_map(|(_, line)| {
        words(line.strip_prefix("# Columns ")?)
            .first()?
            .parse::<i64>()
            .ok()
    });
    for _ in 0..count.ok_or_else(|| cut_off(text))?.unsigned_abs() {
        let (line, column) = rest.next().ok_or_else(|| cut_off(text))?;
        match words(column)[..] {
            [name, value] | [name, value, _] => solution.add_named(line, name, value)?,
            _ => return Err(Error::at(line, "expected a name and a value")),
        }
    }
    Ok(solution)
}

/// The status line is there only if SCIP's shell wrote the file.
pub(super) fn read_scip(text: &str) -> Result<SolutionFile, Error> {
    let mut solution = SolutionFile::new(SolverStatus::Feasible);
    for (line, text) in lines(text) {
        match words(text)[..] {
            ["solution", "status:", "optimal", ..] => solution.status = SolverStatus::Optimal,
            ["solution", "status:", "infeasible"] => {
                return Ok(SolutionFile::new(SolverStatus::Infeasible));
            }
            ["no", "solution", "available"] => {
                return Ok(SolutionFile::new(SolverStatus::Undecided));
            }
            ["solution", "status:", ..] | ["objective", "value:", _] => {}
            [name, value] => solution.add_named(line, name, value)?,
            [name, value, cost] if cost.starts_with("(obj:") => {
                solution.add_named(line, name, value)?
            }
            _ => return Err(Error::at(line, "expected a name, a value and a cost")),
        }
    }
    Ok(solution)
}

fn without_comments(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).filter(|(_, line)| !line.starts_with('#'))
}

pub(super) fn resembles_gurobi(text: &str) -> bool {
    let first = without_comments(text).next().map(|(_, line)| words(line));
    matches!(first.as_deref(), Some([name, value]) if name.starts_with(char::is_alphabetic) && value.parse::<f64>().is_ok())
}

/// The file never says whether its solution is optimal.
pub(super) fn read_gurobi(text: &str) -> Result<SolutionFile, Error> {
    let mut solution = SolutionFile::new(SolverStatus::Feasible);
    for (line, text) in without_comments(text) {
        match words(text)[..] {
            [name, value] => solution.add_named(line, name, value)?,
            _ => return Err(Error::at(line, "expected a name and a value")),
        }
    }
    Ok(solution)
}
