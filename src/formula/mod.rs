//! Formulas as data, and the solvers and file formats for them. Nothing here knows a puzzle.
//!
//! The first variables of a formula are its *decisions*: the only ones that a solution is read
//! from, and the only ones that tell two solutions apart.

mod circuit;
mod cnf;
pub(crate) mod drat;
mod files;
mod formula;
mod linear;
mod meter;
mod names;
mod probe;
mod solvers;

pub(crate) use circuit::{Circuit, Signal};
pub(crate) use cnf::{AtMostOne, Counter};
pub use cnf::{Cnf, Lit};
pub(crate) use drat::file as drat_file;
pub(crate) use files::{Opb, Spool, read, solution_file, write};
pub(crate) use formula::{Assignment, Formula, Target};
pub(crate) use linear::IlpSolver;
pub use linear::{Linear, Relation, Var};
pub(crate) use probe::Probe;
pub(crate) use solvers::{Backend, Effort};
