//! Formulas from other people's files: DIMACS CNF, WCNF, LP and MPS.
//!
//! - `detect` tells the formats apart, and `expected` says what a file must fit.
//! - `dimacs` reads clauses, and `numbering` finds the decisions among their variables.
//! - `lp`, with `lp_tokens`, and `mps` read linear programs. Both fill a `draft`, and share the
//!   `numbers` that they take and the parts that are `unsupported`.

mod detect;
mod dimacs;
mod draft;
mod expected;
mod lp;
mod lp_tokens;
mod mps;
mod numbering;
mod numbers;
#[cfg(test)]
mod tests;
mod unsupported;

pub(crate) use detect::read_formula;
pub(crate) use expected::{Expected, Numbering};
