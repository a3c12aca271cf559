//! Hints with reasons, for a player's position.
//!
//! `hinter` is the request and `advice` its result, which is made of `step`s. `words` puts a
//! deduction into sentences, and `walk` draws one step after another. The deductions themselves are
//! in `light_up::deduce`.

mod advice;
mod hinter;
mod objection;
mod step;
#[cfg(test)]
mod tests;
mod walk;
mod words;

pub use advice::{Advice, HintStatus};
pub use hinter::Hinter;
pub use objection::Objection;
pub use step::Step;
pub use walk::{Walk, WalkPage};
