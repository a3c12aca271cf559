//! The commands that judge answers and programs.

pub(super) mod check;
pub(super) mod contest;
mod failing_case;
pub(super) mod protocol;
mod replies;
mod reproduce;
pub(super) mod stress;
pub(super) mod suite;
