//! Proofs from the native engine's own reasoning, which the program VeriPB checks.

mod claim;
mod log;
mod prover;
#[cfg(test)]
mod tests;

pub use prover::{Logged, VeripbProver};
