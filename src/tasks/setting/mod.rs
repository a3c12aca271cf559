//! Serves those who set and play Light Up: analyses, hints and new puzzles.

pub(crate) mod analyze;
pub(crate) mod generate;
pub(crate) mod hint;
