//! Whether the user's solvers fit a request.

use itertools::Itertools;

use crate::base::error::Error;
use crate::formula::require_ilp_solver;
use crate::models::Engine;
use crate::process::program::Program;

/// Tells outside SAT and ILP solvers that would be of no use, before any work is done.
///
/// # Errors
///
/// If one cannot start, or is for none of these engines.
pub fn require_solvers_fit(
    sat: &[Program],
    ilp: &[Program],
    engines: &[Engine],
) -> Result<(), Error> {
    for (programs, engine) in [(sat, Engine::Sat), (ilp, Engine::Ilp)] {
        if !programs.is_empty() && !engines.contains(&engine) {
            let used = engines.iter().unique().join(" and ");
            return Err(Error::usage(format!(
                "--{engine}-solver is for the {engine} engine, but only {used} is chosen"
            )));
        }
        programs.iter().try_for_each(Program::require_found)?;
    }
    ilp.iter().try_for_each(require_ilp_solver)
}
