//! The setter's report on a Light Up board.

mod analysis;
mod cores;
mod show;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, Solvability, analyze};
