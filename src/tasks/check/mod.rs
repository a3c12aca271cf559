//! Judges answers.

pub(crate) mod checker;
