//! Many questions to one formula, each with some decisions fixed.
//!
//! - `questions` has the [`Probe`], which takes them.
//! - `bounds` propagates the fixed decisions, which answers most questions.
//! - `remainder` makes a smaller formula of what that leaves open, for the solver.

mod bounds;
mod questions;
mod remainder;

pub(crate) use questions::Probe;
