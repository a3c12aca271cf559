//! The file of `glpsol --write`, which numbers its columns.
//!
//! A line starts with `c` for a comment, `s` for the status, `i` for a row and `j` for a column. A
//! status is `o` for optimal, `f` for feasible, or `n` for no solution.

use std::num::NonZeroUsize;

use super::answer::{SolutionFile, SolverStatus};
use super::text::{cut_off, lines, number, words};
use crate::base::error::Error;
use crate::base::text::quoted;

/// `mip` is the integer program; `bas` and `ipt` are its relaxation, whose optimum counts if it is
/// whole.
pub(super) fn read(text: &str) -> Result<SolutionFile, Error> {
    let mut solution = SolutionFile::new(SolverStatus::Undecided);
    for (line, text) in lines(text) {
        match words(text)[..] {
            ["s", "mip" | "ipt", _, _, "o", _] | ["s", "bas", _, _, "f", "f", _] => {
                solution.status = SolverStatus::Optimal
            }
            ["s", "mip", _, _, "f", _] => solution.status = SolverStatus::Feasible,
            ["s", "bas", _, _, "f", _, _] => solution.status = SolverStatus::BestSoFar,
            ["s", "mip" | "bas" | "ipt", _, _, "n", ..] => {
                solution.status = SolverStatus::Infeasible
            }
            ["j", column, value] | ["j", column, value, _] | ["j", column, _, value, _] => {
                let column: NonZeroUsize = column
                    .parse()
                    .map_err(|_| Error::at(line, format!("{} is not a column", quoted(column))))?;
                solution.add_numbered(line, column.get(), number(line, value)?);
            }
            ["e", "o", "f"] => return Ok(solution),
            ["c" | "i", ..] | ["s", "mip" | "bas" | "ipt", ..] => {}
            _ => {
                let cause = format!("{} is not a line of a GLPK solution", quoted(text));
                return Err(Error::at(line, cause));
            }
        }
    }
    Err(cut_off(text))
}
