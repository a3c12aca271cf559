//! Makes puzzles from a seed.

mod boards;
mod complete;
mod erase;
mod gardens;
mod series;
mod setter;
mod symmetry;

pub use boards::BoardGenerator;
pub use complete::{Completer, Completion};
pub use gardens::GardenGenerator;
pub use series::Series;
pub use symmetry::Symmetry;
