//! Tells whose solution file a text is.

use super::answer::SolutionFile;
use super::text::lines;
use super::{competition, glpk, minisat, named};
use crate::base::error::Error;

/// Reads any of the formats.
pub(crate) fn read(text: &str) -> Result<SolutionFile, Error> {
    let (_, first) = lines(text)
        .next()
        .ok_or_else(|| Error::at(1, "the solution file is empty"))?;
    match first {
        "SAT" | "UNSAT" | "INDET" => minisat::read(text),
        "Model status" => named::read_highs(text),
        _ if first.contains(" - objective value") => named::read_cbc(text),
        _ if first.starts_with("c Problem:") => glpk::read(text),
        _ if first.starts_with("objective value:") || first.starts_with("solution status:") => {
            named::read_scip(text)
        }
        _ if competition::resembles(text) => competition::read(text),
        _ if named::resembles_gurobi(text) => named::read_gurobi(text),
        _ if minisat::status_on_screen(text).is_some() => Err(Error::at(
            1,
            "this is what MiniSat prints; it writes its answer to the file that is its \
             second argument",
        )),
        _ => Err(Error::at(
            1,
            "this is not a solution file of a SAT or MaxSAT solver, CBC, HiGHS, GLPK, SCIP \
             or Gurobi",
        )),
    }
}
