//! What stands beside a puzzle.

pub(crate) mod comments;
pub(crate) mod other_rules;
pub(crate) mod prose;
pub(crate) mod titles;
