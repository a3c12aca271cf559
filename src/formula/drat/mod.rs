//! Proofs, in the DRAT format, that clauses have no solution.
//!
//! The clauses in question are the *claim*. A proof lists further clauses, its *lemmas*, each of
//! which follows from those before, until they contradict each other. It may also delete clauses.
//!
//! - `proof` has varisat write a proof, and has the checker follow one.
//! - `checker` decides whether a lemma follows.
//! - `file` reads claims and proofs.

mod checker;
mod file;
mod proof;

pub(crate) use file::{Clause, read_claim, read_proof};
pub(crate) use proof::{check, refute};
