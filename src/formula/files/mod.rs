//! Formulas and their solutions as files.
//!
//! - `write` gives a formula to other solvers, and `solution_file` reads what they answer.
//! - `read` takes a formula from another modelling tool.
//! - `spool` holds a file in memory until it is whole.

pub(crate) mod read;
pub(crate) mod solution_file;
mod spool;
pub(crate) mod write;

pub(crate) use spool::Spool;
pub(crate) use write::Opb;
