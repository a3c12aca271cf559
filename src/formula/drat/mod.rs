//! Proofs, in the DRAT format, that clauses have no solution.

mod checker;
pub(crate) mod file;
mod refute;

pub(crate) use refute::*;
