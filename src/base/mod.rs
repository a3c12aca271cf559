//! What every other module stands on. Nothing here knows a puzzle.

pub(crate) mod bits;
pub(crate) mod budget;
pub(crate) mod choice;
pub(crate) mod core;
pub(crate) mod error;
pub(crate) mod finding;
pub(crate) mod grid;
pub(crate) mod handle;
pub(crate) mod pacer;
pub(crate) mod random;
pub(crate) mod system;
pub mod text;
