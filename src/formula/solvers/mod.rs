//! The solvers that formulas are handed to.

mod backend;
mod dispatch;
pub(super) mod ilp;
pub(super) mod sat;
mod sat_program;

pub(crate) use backend::{Backend, Effort};
