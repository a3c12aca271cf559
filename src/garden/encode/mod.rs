//! The garden as formulas.

pub(crate) mod timeline;
pub(crate) mod waves;
