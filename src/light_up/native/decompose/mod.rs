//! Exact counts and optima of a board, by dynamic programming.
//!
//! What the rules force is settled first, and the rest falls into independent parts (`reduce`). A
//! part's cells are joined up a tree (`order`, `tree`), or on an open board swept one run at a time
//! (`sweep`). Either way each solution takes exactly one row of every table, so counts add and
//! multiply, and so do optima (`tally`).

mod order;
mod reduce;
mod request;
mod scan;
mod tally;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use request::{REACH, count, optimum};
