//! Evidence that a board is unsolvable, that its solution is unique, or that one is optimal.
//!
//! A proof is three files: the board; a *claim*, which is a [`Statement`] about the board written
//! as a formula; and the steps that settle that formula. A check writes the claim again from the
//! board, so that it need trust nothing in the other two files.
//!
//! [`Prover`] has the SAT engine write the steps, in DRAT. [`VeripbProver`] has the native engine
//! write them, for the program VeriPB.

mod drat;
mod folder;
mod prover;
mod result;
mod statement;
#[cfg(test)]
mod tests;
mod veripb;

pub use folder::check_folder;
pub use prover::Prover;
pub use result::{CheckVerdict, Proof, ProofCheck};
pub use statement::{ProofVerdict, Statement};
pub use veripb::{Logged, VeripbProver};
