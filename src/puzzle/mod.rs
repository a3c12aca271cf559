//! Either puzzle, and an answer to either.

mod either;
mod kind;
mod solution;

pub use either::Puzzle;
pub(crate) use kind::KindName;
pub use kind::PuzzleKind;
pub(crate) use solution::{Claim, Solution};
