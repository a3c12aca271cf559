//! Answers to puzzles.

pub(crate) mod any;
pub(crate) mod marked;
pub(crate) mod plain;
pub(crate) mod record;
pub(crate) mod reply;
