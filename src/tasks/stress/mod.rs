//! Searches for a small case on which a contender is wrong.

pub(crate) mod search;
mod shrink;
