//! Judges answers and programs.
//!
//! - [`Check`] judges an answer, and [`check_judge_limits`] an input file.
//! - [`Stress`] searches for a small case on which a program or a model is wrong.
//! - [`Suite`] makes tests for a judge, and a [`Layout`] files them for another one.
//! - [`Judge`] gives a program a contest's verdict, by those two.

mod check;
mod contest;
mod package;
mod stress;
mod suite;
mod verdict;

pub use check::{
    Assessment, BrokenRule, Check, Judgement, Legality, Ruling, check_judge_limits,
    position_to_judge, validate_judge_input,
};
pub use contest::{Judge, JudgeResult, TestResult};
pub use package::Layout;
pub use stress::{Failure, Stress, StressResult};
pub use suite::{Fault, Scorecard, Suite, SuiteResult, Test};
pub use verdict::ContestVerdict;
