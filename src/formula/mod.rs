//! Formulas as data, and the solvers and file formats for them. Nothing here knows a puzzle.
//!
//! The first variables of a formula are its *decisions*: the only ones that a solution is read
//! from, and the only ones that tell two solutions apart.

mod bounds;
mod circuit;
mod cnf;
mod dispatch;
pub(crate) mod drat;
mod drat_checker;
pub(crate) mod drat_file;
mod effort;
mod exact;
mod formula;
mod ilp;
mod linear;
mod meter;
mod names;
mod opb;
mod probe;
pub(crate) mod read;
mod sat;
mod sat_program;
pub(crate) mod solution_file;
mod spool;
mod variants;
pub(crate) mod write;

pub(crate) use circuit::{Circuit, Signal};
pub(crate) use cnf::{AtMostOne, Counter};
pub use cnf::{Cnf, Lit};
pub(crate) use effort::{Backend, Effort};
pub(crate) use formula::{Assignment, Formula, Target};
pub(crate) use linear::IlpSolver;
pub use linear::{Linear, Relation, Var};
pub(crate) use opb::Opb;
pub(crate) use probe::Probe;
pub(crate) use spool::Spool;
