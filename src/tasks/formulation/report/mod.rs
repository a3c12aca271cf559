//! Merges result files, the output of `compare --json`, into one table.

mod read;
mod summary;
mod sweep;
mod table;

pub use summary::{Gap, Standing, Summary};
pub use sweep::Sweep;
pub use table::TableFormat;
