//! Makes tests for a judge.

mod boards;
mod gardens;
mod plain;
mod recipe;
mod request;
mod test;
#[cfg(test)]
mod tests;

pub use request::{Suite, SuiteResult};
pub use test::Test;
