//! Searches for a small case on which a contender is wrong.
//!
//! A *contender* is an engine, a model or a program, and a *case* is one input file. `request`
//! starts a `hunt`, which runs the contenders on `cases` from small to large, and `audits` the
//! models. A garden's formulation gets its cases from a `ladder`. `shrink`
//! makes the first case that fails smaller, and `failure` describes it.

mod audits;
mod cases;
mod failure;
mod hunt;
mod ladder;
mod request;
mod result;
mod shrink;
#[cfg(test)]
mod tests;

pub use failure::Failure;
pub use request::Stress;
pub use result::StressResult;
