//! The two directions of a run. They index every pair that has one item for each.

pub(crate) const ROW: usize = 0;
pub(crate) const COLUMN: usize = 1;
