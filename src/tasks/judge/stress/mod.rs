//! Searches for a small case on which a contender is wrong.

mod audits;
mod cases;
mod failure;
mod hunt;
mod request;
mod shrink;
#[cfg(test)]
mod tests;

pub use failure::Failure;
pub use request::{Stress, StressResult};
