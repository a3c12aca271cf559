//! Picks the engine, has the rules replay its answer, and falls back.
//!
//! Start at [`Solver`]. It makes one *attempt* with one engine (`attempt`), or lets the engines
//! take turns (`portfolio`). What comes back is an [`Outcome`] or a [`Count`]. A claim that rests
//! on a user's solver or formulation then gets a `second_opinion` from the native engine.

mod attempt;
mod count;
mod method;
mod native;
mod outcome;
mod portfolio;
mod rivals;
pub(crate) mod second_opinion;
mod solver;
mod workspace;

pub(crate) use attempt::supervise_model;
pub use count::Count;
pub use outcome::Outcome;
pub(crate) use rivals::Rivals;
pub use solver::Solver;
pub use workspace::Workspace;
