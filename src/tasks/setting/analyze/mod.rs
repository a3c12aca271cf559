//! The setter's report on a Light Up board.

mod analysis;
mod cores;
mod grade;
mod mistakes;
mod show;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, Solvability, analyze};
pub use grade::grade;
#[cfg(feature = "cli")]
pub(crate) use grade::verdict_and_grade;
pub(crate) use mistakes::Mistakes;
