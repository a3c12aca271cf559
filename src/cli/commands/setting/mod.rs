//! The commands for those who set and play Light Up.

pub(super) mod analyze;
mod complete;
pub(super) mod generate;
pub(super) mod hint;
