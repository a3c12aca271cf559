//! Light Up: the board, its rules, the native engine and the two encoders.

mod board;
pub(crate) mod deduce;
pub(crate) mod encode;
pub(crate) mod families;
mod lighting;
pub(crate) mod native;
mod position;
pub(crate) mod rules;

pub use board::{Board, Objective, Tile};
pub use deduce::Difficulty;
pub use lighting::Lighting;
pub use position::Position;
pub(crate) use position::{Instance, Marks};
