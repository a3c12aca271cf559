//! The setter's report on a Light Up board.
//!
//! `analysis` is the report, and `examine` the work that fills it. `grade` finds the grade alone.
//! `mistakes` finds the wrong marks, and `cores` the clues or marks that clash.

mod analysis;
mod cores;
mod examine;
mod grade;
mod mistakes;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, Solvability};
pub use examine::analyze;
pub use grade::{Grading, grade, grade_in};
pub(crate) use mistakes::Mistakes;
