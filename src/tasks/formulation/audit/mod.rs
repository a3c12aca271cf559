//! Whether a formulation is exact on a puzzle, and how strong it is.
//!
//! A formula's *decisions* are the variables that say where the bulbs or the doses go. An audit
//! fixes some of them, asks a solver whether the formula still has a solution, and sets the answer
//! against the rules.
//!
//! `request` starts an audit and `result` is what it finds. `board` and `garden` choose the
//! questions for each puzzle, and `auditor` holds what they share. `solutions` lists a board's true
//! solutions, and `placements` a garden's legal placements. `symmetries` says which of those may stand
//! for each other.

mod auditor;
mod board;
mod garden;
mod placements;
mod request;
mod result;
mod solutions;
mod symmetries;
#[cfg(test)]
mod tests;

pub use request::{Audit, Audits};
pub use result::{AuditResult, Constraint, Exactness};
