//! Either puzzle, and an answer to either.

mod either;

pub use either::Puzzle;
pub(crate) use either::{Answer, Claim, PuzzleKind};
