//! The commands that judge answers and programs.

pub(super) mod check;
mod failing_case;
pub(super) mod protocol;
mod reproduce;
pub(super) mod stress;
pub(super) mod suite;
