//! Evidence that a board is unsolvable, that its solution is unique, or that one is optimal.

mod drat;
mod prover;
mod statement;
mod veripb;

pub use prover::{Proof, ProofCheck, Prover};
pub use statement::Statement;
pub use veripb::{Logged, VeripbProver};

#[cfg(test)]
mod tests;
