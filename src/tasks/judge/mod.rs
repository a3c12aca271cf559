//! Judges answers and programs.
//!
//! - [`Check`] judges an answer, and [`check_judge_limits`] an input file.
//! - [`Stress`] searches for a small case on which a program or a model is wrong.
//! - [`Suite`] makes tests for a judge.

mod check;
mod stress;
mod suite;

pub use check::{
    Assessment, BrokenRule, Check, Judgement, Legality, Ruling, check_judge_limits,
    position_to_judge,
};
pub use stress::{Failure, Stress, StressResult};
pub use suite::{Fault, Scorecard, Suite, SuiteResult, Test};
