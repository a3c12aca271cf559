//! Either puzzle, and an answer to either.

mod answer;
mod either;
pub(crate) mod judge;
mod kind;
mod solution;
mod status;

pub use answer::Answer;
pub use either::Puzzle;
pub use kind::PuzzleKind;
pub(crate) use solution::{Claim, Solution};
pub use status::Status;
