//! For those who write formulations: ways to state a puzzle to a SAT or ILP solver.
//!
//! - [`Listing`] says which formulations are built in.
//! - [`Audit`] tests whether one allows just what the rules allow.
//! - [`Export`] writes one for another solver, and reads that solver's answer.
//! - [`Sweep`] merges the result files of many comparisons into one [`Summary`].

pub(crate) mod audit;
mod exchange;
mod listing;
mod report;
mod solvers;

pub use crate::models::Variables;
pub use audit::{Audit, AuditResult, Audits, Constraint, Exactness};
pub use exchange::{Decoded, Export, ModelFormat};
pub use listing::Listing;
pub use report::{AtSize, Gap, Repeat, Standing, Summary, Sweep, TableFormat};
pub use solvers::require_solvers_fit;
