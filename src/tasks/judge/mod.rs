//! Judges answers and programs: one answer, a search for a failing case, and tests for a judge.

pub(crate) mod check;
pub(crate) mod stress;
pub(crate) mod suite;
