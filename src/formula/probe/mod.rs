//! The questions that an audit puts to a formula.

mod bounds;
mod questions;
mod variants;

pub(crate) use questions::Probe;
