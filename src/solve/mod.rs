//! Picks the engine, has the rules replay its answer, and falls back.

mod auto;
mod census;
mod native;
mod outcome;
mod rivals;
mod run;
pub(crate) mod second_opinion;
mod solver;
mod workspace;

pub use census::{Census, Count};
pub use outcome::Outcome;
pub(crate) use rivals::Rivals;
pub use solver::Solver;
pub use workspace::Workspace;
