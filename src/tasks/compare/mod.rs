//! Runs several contenders on a puzzle, and decides whether they agree.

mod comparison;
mod contender;
mod json_program;
mod program;
mod repeats;
mod report;
pub(crate) mod verdict;

pub use comparison::Comparison;
pub(crate) use program::run_program;
pub use report::Report;
pub(crate) use report::Trial;
pub use verdict::Verdict;
