//! Mixed-integer linear programs, which ILP solvers take.
//!
//! A *column* is a variable with its range. A *row* is a constraint: it compares a sum of *terms*,
//! each a coefficient times a variable, with a number.
//!
//! - `parts` has the columns and the rows.
//! - `program` has the program.
//! - `exact` checks a solver's solution in exact arithmetic.

pub(super) mod exact;
mod parts;
mod program;

pub(super) use parts::{Column, Interval, Row, Term};
pub use parts::{Relation, Var};
pub(crate) use program::IlpSolver;
pub use program::Linear;
