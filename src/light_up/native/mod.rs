//! The native Light Up engine: depth-first search on the grid, with learning and matching.
//!
//! It is exact because every inference follows from the rules (`opening`, `propagate`, `counting`),
//! every nogood follows from inferences (`learn`), and the search is otherwise exhaustive. The
//! parts of a board are independent (`parts`), so solutions combine freely: counts multiply, and
//! optima add. Two quicker searches that learn nothing are tried first: in one machine word on a
//! board of the judge's size (`bitboard`), and in a few where the opening leaves little
//! (`compact`).

mod activity;
#[cfg(test)]
mod audit;
mod axis;
mod bitboard;
mod branch;
mod clue_status;
mod compact;
mod counting;
pub(crate) mod decompose;
mod engine;
mod exclusions;
mod journal;
mod layout;
mod learn;
mod matching;
mod nogoods;
mod opening;
mod parts;
mod plane;
mod premises;
mod propagate;
mod repair;
mod schedule;
mod search;
#[cfg(test)]
mod tests;
mod trail;

pub(crate) use engine::Native;
pub(crate) use journal::{Atom, Journal, Premise, RunAt};
pub(crate) use repair::{Repair, Repaired};
