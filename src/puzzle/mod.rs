//! Either puzzle, and an answer to either.

mod either;
mod solution;

pub use either::Puzzle;
pub(crate) use either::PuzzleKind;
pub(crate) use solution::{Claim, Solution};
