//! Formulas in conjunctive normal form (CNF): clauses over Boolean variables, for SAT solvers.

mod clauses;

pub(crate) use clauses::{AtMostOne, Counter};
pub use clauses::{Cnf, Lit};
