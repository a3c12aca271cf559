//! Makes tests for a judge.
//!
//! `request` follows each `recipe` of `boards` or `gardens`, and gets the input of a `test`. The
//! recipes for slow boards measure them with `plain` backtracking. `result` lists the tests.

mod boards;
mod gardens;
mod plain;
mod recipe;
mod request;
mod result;
mod test;
#[cfg(test)]
mod tests;

pub use request::Suite;
pub use result::{Scorecard, SuiteResult};
pub use test::{Fault, Test};
