//! Proofs from the native engine's own reasoning, which the program VeriPB checks.
//!
//! `claim` writes a statement as constraints, and `log` the engine's reasoning as steps. `prover`
//! puts both into a folder, and `checker` has VeriPB follow what a folder holds.

mod checker;
mod claim;
mod log;
mod prover;
#[cfg(test)]
mod tests;

pub use prover::{Logged, VeripbProver};

const CLAIM: &str = "claim.opb";
const PROOF: &str = "proof.pbp";
