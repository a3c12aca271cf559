//! Makes puzzles from a seed.

pub(crate) mod setter;
