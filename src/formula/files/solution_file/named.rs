//! The files that list variables by name: those of CBC, HiGHS, SCIP and Gurobi.

use super::answer::{SolutionFile, SolverStatus};
use super::text::{cut_off, lines, words};
use crate::base::error::Error;

/// A line with the status, and then lines such as `0 bulb_r1c1 1 0`.
pub(super) fn read_cbc(text: &str) -> Result<SolutionFile, Error> {
    let mut rest = lines(text);
    let (_, first) = rest.next().ok_or_else(|| cut_off(text))?;
    let mut solution = SolutionFile::new(cbc_status(first));
    if matches!(
        solution.status,
        SolverStatus::Infeasible | SolverStatus::Undecided
    ) {
        return Ok(solution);
    }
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

fn cbc_status(line: &str) -> SolverStatus {
    if line.starts_with("Optimal (within gap") {
        SolverStatus::Feasible
    } else if line.starts_with("Optimal") {
        SolverStatus::Optimal
    } else if line.to_lowercase().contains("infeasible") {
        SolverStatus::Infeasible
    } else if line.starts_with("Stopped") && !line.contains("no integer solution") {
        SolverStatus::BestSoFar
    } else {
        SolverStatus::Undecided
    }
}

/// The status and `Feasible`, each below a heading. Then `# Columns 2`, and so many lines such as
/// `bulb_r1c1 1`.
pub(super) fn read_highs(text: &str) -> Result<SolutionFile, Error> {
    let mut rest = lines(text);
    let status = match rest.nth(1).ok_or_else(|| cut_off(text))? {
        (_, "Optimal") => SolverStatus::Optimal,
        (_, "Infeasible") => return Ok(SolutionFile::new(SolverStatus::Infeasible)),
        _ => SolverStatus::BestSoFar,
    };
    let has_values = matches!(rest.nth(1), Some((_, "Feasible")));
    if !has_values {
        return match status {
            SolverStatus::Optimal => Err(cut_off(text)),
            _ => Ok(SolutionFile::new(SolverStatus::Undecided)),
        };
    }
    let count = rest
        .find_map(|(_, line)| highs_column_count(line))
        .ok_or_else(|| cut_off(text))?;
    let mut solution = SolutionFile::new(status);
    for _ in 0..count {
        let (line, column) = rest.next().ok_or_else(|| cut_off(text))?;
        match words(column)[..] {
            [name, value] | [name, value, _] => solution.add_named(line, name, value)?,
            _ => return Err(Error::at(line, "expected a name and a value")),
        }
    }
    Ok(solution)
}

/// A negative count announces the sparse form, which adds an index to each line.
fn highs_column_count(line: &str) -> Option<u64> {
    let word = line.strip_prefix("# Columns ")?.split_whitespace().next()?;
    word.parse().ok().map(i64::unsigned_abs)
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
    let Some((_, first)) = without_comments(text).next() else {
        return false;
    };
    let [name, value] = words(first)[..] else {
        return false;
    };
    name.starts_with(char::is_alphabetic) && value.parse::<f64>().is_ok()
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
