//! Runs several contenders on a puzzle, and decides whether they agree.

mod comparison;
mod contender;
pub(crate) mod verdict;

pub(crate) use comparison::Trial;
pub use comparison::{Comparison, Report};
pub use verdict::Verdict;
