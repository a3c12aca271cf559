//! Whether a formulation is exact on a puzzle, and how strong it is.

mod board;
mod garden;
mod request;
mod result;
#[cfg(test)]
mod tests;

pub use request::Audit;
pub use result::{AuditResult, Constraint, Exactness};
