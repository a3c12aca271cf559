//! Makes puzzles from a seed.

mod boards;
mod gardens;
mod series;
mod setter;
mod symmetry;

pub use boards::BoardGenerator;
pub use gardens::GardenGenerator;
pub use series::Series;
pub use symmetry::Symmetry;
