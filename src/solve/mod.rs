//! Picks the engine, has the rules replay its answer, and falls back.

mod outcome;
mod solver;
mod workspace;

pub use outcome::{Count, Outcome};
pub use solver::Solver;
pub use workspace::Workspace;
pub(crate) use workspace::replaying;
