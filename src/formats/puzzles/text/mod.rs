//! Text grids.

pub(crate) mod block;
pub(crate) mod boxed;
pub(crate) mod read;
