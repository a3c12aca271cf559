//! The garden as formulas: `timeline` is one for the whole garden, and `waves` one for each set of
//! used sites.

pub(crate) mod timeline;
pub(crate) mod waves;
