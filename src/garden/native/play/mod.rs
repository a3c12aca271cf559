//! Plays placements out.

mod counters;
pub(super) mod field;
pub(super) mod lanes;
mod masks;
pub(super) mod single;
mod transitions;
