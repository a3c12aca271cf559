//! What the product does besides solving. Each task takes a request and returns data; none prints.
//!
//! There is a module for each kind of user. `compare` comes first: the others judge through it.

mod bounded;
pub mod compare;
pub mod formulation;
pub mod judge;
pub mod prove;
pub mod setting;
pub(crate) mod write;
