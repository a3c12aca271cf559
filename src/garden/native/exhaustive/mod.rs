//! The search of all placements.

pub(super) mod batch;
pub(super) mod plan;
pub(super) mod subsets;
pub(super) mod ties;
pub(super) mod worker;
