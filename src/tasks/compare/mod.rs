//! Runs several contenders on a puzzle, and decides whether they agree.
//!
//! A [`Comparison`] lines up its contenders (`contender`): engines, models, the brute force, and
//! programs that speak the judge's format (`program`) or JSON (`json_program`). What each said is
//! its `testimony`. The `verdict` weighs those, and a [`Report`] holds it all.

mod comparison;
mod contender;
mod json_program;
mod program;
mod repeats;
mod report;
mod testimony;
mod totals;
pub(crate) mod verdict;

pub use comparison::Comparison;
pub(crate) use program::{Mishap, Transcript, run_program};
pub use report::Report;
pub(crate) use report::Trial;
pub(crate) use testimony::Testimony;
pub use totals::Totals;
pub use verdict::Verdict;

pub use crate::formats::results::Cost;
