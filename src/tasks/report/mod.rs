//! Merges result files.

pub(crate) mod sweep;
