//! Searches for a small case on which a contender is wrong.

mod cases;
mod failure;
mod search;
mod shrink;

pub use failure::Failure;
pub use search::{Stress, StressResult};
