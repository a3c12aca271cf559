//! The flower garden: its ground, its rules, the native engine and the two models.
//!
//! Green and red doses are put on sites, and spread over land by one cell a second. A cell that
//! both colours reach in the same second grows a flower, and passes nothing on. The task is to
//! place the doses so that the most flowers grow.

// `ground` has the garden itself, and `rules` the plain rules that check every answer. `spread`
// shows a placement's play to a user. `native` is our own search, `encode` writes the garden as
// formulas for other solvers, and `families` makes random gardens.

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
