//! Picks the engine, has the rules replay its answer, and falls back.

mod attempt;
mod count;
mod native;
mod outcome;
mod portfolio;
mod rivals;
pub(crate) mod second_opinion;
mod solver;
mod workspace;

pub use count::{Census, Count};
pub use outcome::Outcome;
pub(crate) use rivals::Rivals;
pub use solver::Solver;
pub use workspace::Workspace;
