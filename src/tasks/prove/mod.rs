//! Evidence that a board is unsolvable, or that its solution is unique.

mod drat;
mod prover;
mod statement;

pub use prover::{Proof, ProofCheck, Prover};
pub use statement::Statement;

#[cfg(test)]
mod tests;
