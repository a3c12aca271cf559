//! Picks the engine, has the rules replay its answer, and falls back.

mod outcome;
mod solver;
mod workspace;

pub(crate) use outcome::StatusName;
pub use outcome::{Count, Outcome, Status};
pub use solver::Solver;
pub use workspace::Workspace;
pub(crate) use workspace::replaying;
