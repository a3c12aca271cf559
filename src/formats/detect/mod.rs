//! Tells the format of an input.

pub(crate) mod argument;
pub(crate) mod diagnosis;
pub(crate) mod first_lines;
