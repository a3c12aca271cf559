//! Mixed-integer linear programs: rows over bounded variables, for ILP solvers.

pub(super) mod exact;
mod program;

pub(crate) use program::IlpSolver;
pub(super) use program::{Column, Row};
pub use program::{Linear, Relation, Var};
