//! For those who set and play puzzles.
//!
//! - [`analyze()`] and [`grade`] report on a board that is being made.
//! - [`Hinter`] tells a player the next deduction, and why it holds.
//! - [`BoardGenerator`] and [`GardenGenerator`] make puzzles from a seed, and [`Completer`] numbers
//!   the walls that a setter has drawn.

pub(crate) mod analyze;
mod generate;
mod hint;

pub use analyze::{Analysis, Grading, Solvability, analyze, grade, grade_in};
pub use generate::{
    BoardGenerator, Completer, Completion, GardenGenerator, Sample, Series, Shortfall, Symmetry,
};
pub use hint::{Advice, HintStatus, Hinter, Objection, Step, Walk, WalkPage};
