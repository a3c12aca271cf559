//! Light Up: put bulbs on white cells so that every white cell is lit, no bulb sees another, and
//! each clue has its number of bulbs beside it.

// - `board`, `position`: the puzzle, and a player's marks on it. Inside the crate, a cell is its
//   index in row-major order.
// - `rules`: replays bulbs. Every answer passes through it. `lighting` is its verdict for a player.
// - `native`: the native engine.
// - `encode`: the formulas for SAT, ILP and proofs.
// - `deduce`: reasoning that a person can follow, for hints and grades.
// - `families`: random boards.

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
