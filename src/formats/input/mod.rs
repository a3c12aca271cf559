//! From bytes to clean lines.

pub(crate) mod encoding;
pub(crate) mod line;
pub(crate) mod lines;
