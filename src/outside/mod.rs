//! Other people's programs.

pub(crate) mod process;
