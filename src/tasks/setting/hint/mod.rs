//! Hints with reasons, for a player's position.

mod advice;
mod hinter;
mod show;
#[cfg(test)]
mod tests;
mod words;

pub use advice::{Advice, HintStatus, Step};
pub use hinter::Hinter;
#[cfg(feature = "cli")]
pub(crate) use show::{Walk, WalkPage};
