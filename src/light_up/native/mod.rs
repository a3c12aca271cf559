//! The native Light Up engine: depth-first search on the grid, with learning and matching.
//!
//! It is exact because every inference follows from the rules (`opening`, `propagate`, `counting`),
//! every nogood follows from inferences (`learn`), and the search is otherwise exhaustive. The
//! parts of a board are independent (`parts`), so solutions combine freely: counts multiply, and
//! optima add. Two quicker searches that learn nothing are tried first: in one machine word on a
//! board of the judge's size (`bitboard`), and in a few where the opening leaves little
//! (`compact`).

mod cdcl;
pub(crate) mod decompose;
mod engine;
mod journal;
mod matching;
mod opening;
mod propagation;
mod quick;
mod repair;
#[cfg(test)]
mod tests;

pub(crate) use engine::Native;
pub(crate) use journal::{Atom, Journal, Premise, RunAt};
pub(crate) use repair::{Repair, Repaired};
