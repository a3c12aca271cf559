//! The native Light Up engine, which searches on the grid itself.
//!
//! # Words
//!
//! A *run* is a longest stretch of white cells in a row or a column, so each white cell lies in
//! two. A cell is *dark* while no bulb lights it, *open* while it may still take a bulb, and
//! *empty* once it is known to have none. The *sides* of a clue are the four cells beside it.
//!
//! # The way of a board
//!
//! Start reading at `engine`, which takes a board through these stages.
//!
//! 1. `opening` draws the conclusions that need no guess, on the whole board at once.
//! 2. `quick` has two plain searches, which look for one or two solutions and give up early. One
//!    takes a tiny board before the opening, and the other what little an opening leaves.
//! 3. `cdcl` is the general search, which always ends. It splits what is left into *parts* that
//!    cannot affect one another, and learns from each dead end. It draws its conclusions with
//!    `propagation`, and with `matching` where they take counting.
//! 4. `assembly` puts the solutions of the parts together: counts multiply, and optima add.
//!
//! The engine is exact because each conclusion follows from the rules, all that is learnt follows
//! from conclusions, and each search is otherwise exhaustive.
//!
//! # Beside that way
//!
//! - `decompose` counts and optimises with tables, without visiting each solution.
//! - `repair` looks for a second solution close to a known one.
//! - `journal` is how the engine tells its reasoning to the writer of a proof.

mod assembly;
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
