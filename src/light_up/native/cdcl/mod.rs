//! The general search: conflict-driven clause learning (CDCL), on the grid in place of clauses.
//!
//! It decides on a variable, and propagates. When that ends in a conflict, it learns a nogood, and
//! goes back to a level where the nogood forces a new fact. `propagation` defines these words. No
//! solution is lost, because each nogood follows from the rules and from what was demanded.
//!
//! - `search` is that loop, and owns all the rest.
//! - `parts` splits the board, so that each part is searched alone.
//! - `branch` chooses the decisions, by the scores of `activity`.
//! - `learn` turns a conflict into a nogood.
//! - `exclusions` keeps a count from meeting a solution twice.
//! - `schedule` says when to restart, and when to try `matching`.
//! - `scribe` tells a journal what happens.
//! - `audit` holds each conflict against brute force, in tests.

mod activity;
#[cfg(test)]
mod audit;
mod branch;
mod exclusions;
mod learn;
mod parts;
mod schedule;
mod scribe;
mod search;

#[cfg(test)]
pub(super) use audit::Audit;
pub(super) use learn::Learner;
pub(super) use search::{Demand, Search};
