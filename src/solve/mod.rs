//! Picks the engine, has the rules replay its answer, and falls back.

pub(crate) mod outcome;
mod solver;

pub use solver::Solver;
pub(crate) use solver::{MODEL_THREAD, Miscount, Workspace, replaying};
