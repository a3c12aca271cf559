//! Makes puzzles from a seed.
//!
//! `boards` and `gardens` are the requests, and each gives a `series`. `setter` makes one board,
//! with walls of some `symmetry`. `complete` starts from a setter's own walls, and gives a
//! `completion`. Both end with `erase`, which takes away the numbers that are not needed.
//!
//! A seed fixes the puzzles, so any change to the order of random draws changes them.

mod boards;
mod complete;
mod completion;
mod erase;
mod gardens;
mod sample;
mod series;
mod setter;
mod symmetry;

pub use boards::BoardGenerator;
pub use complete::Completer;
pub use completion::{Completion, Shortfall};
pub use gardens::GardenGenerator;
pub use sample::Sample;
pub use series::Series;
pub use symmetry::Symmetry;
