//! Judges a contestant's program as the site did, on the tests of a `suite` and then by `stress`.

mod request;
mod result;

pub use request::Judge;
pub use result::{JudgeResult, TestResult};
