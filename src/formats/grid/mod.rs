//! What the formats share.

pub(crate) mod header;
pub(crate) mod legend;
pub(crate) mod numbers;
pub(crate) mod scatter;
pub(crate) mod sheet;
