//! Evidence that a board is unsolvable, or that its solution is unique.

mod drat;
mod prover;

pub use prover::{Proof, ProofCheck, Prover};
