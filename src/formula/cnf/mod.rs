//! Formulas in conjunctive normal form (CNF), which SAT solvers take.
//!
//! A *literal* is a Boolean variable or its negation. A *clause* requires one of its literals to
//! hold, and a formula requires all of its clauses.
//!
//! - `lit` has the literals.
//! - `clauses` has the formula.
//! - `encodings` turns counts and sums into clauses, through rustsat.

mod clauses;
mod encodings;
mod lit;

pub use clauses::Cnf;
pub(crate) use encodings::{AtMostOne, Counter};
pub use lit::Lit;
