//! What the product does besides solving. Each task takes a request and returns data; none prints.

mod bounded;
pub mod compare;
pub mod formulation;
pub mod judge;
pub mod prove;
pub mod setting;
pub(crate) mod write;
