//! The two directions of a run. They index every pair that has one item for each.

pub(super) const ROW: usize = 0;
pub(super) const COLUMN: usize = 1;
