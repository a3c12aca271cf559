//! Reads what other solvers write.
//!
//! - `answer` has what a file says, whatever its format.
//! - `competition`, `minisat`, `glpk` and `named` each read a family of formats, with the help of
//!   `text`, and `detect` tells them apart.

mod answer;
mod competition;
mod detect;
mod glpk;
mod minisat;
mod named;
mod text;

pub(crate) use answer::{SolutionFile, SolverStatus};
pub(in crate::formula) use competition::read as read_competition;
pub(crate) use detect::read;
pub(in crate::formula) use minisat::{read as read_minisat, status_on_screen};

#[cfg(test)]
mod tests;
