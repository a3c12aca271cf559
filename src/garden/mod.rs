//! The flower garden: its ground, its rules, the native engine and the two models.

pub(crate) mod encode;
pub(crate) mod families;
mod ground;
pub(crate) mod native;
pub(crate) mod rules;
mod spread;

pub use ground::{Garden, Ground};
pub(crate) use ground::{Placement, Planting};
pub use rules::Bloom;
pub use spread::Arrival;
