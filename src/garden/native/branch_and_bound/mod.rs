//! The search for gardens with many sites: branch and bound over *terms*.
//!
//! A term says that a cell may flower if some sites have certain colours and certain others are
//! unused. Every flower of every placement meets a term of its cell (`cover`), so the terms that a
//! placement meets are at least as many as its flowers. The search (`walk`) skips only placements
//! that cannot meet enough terms to beat the best (`bound`), and plays out all others (`play`).

mod anneal;
mod bound;
mod cover;
mod node;
mod pockets;
mod search;
#[cfg(test)]
mod tests;
mod walk;
mod words;

#[cfg(test)]
pub(crate) use search::solve_after;
pub(super) use search::{applies_to, solve};
