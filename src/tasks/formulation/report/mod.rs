//! Merges result files, the output of `compare --json`, into one table.
//!
//! `lines` splits a file into its records, and `sweep` gathers them by puzzle. `coverage` notices
//! what is missing or repeated. The `summary` has a `standing` for each contender, which `table`
//! lays out for print.

mod coverage;
mod lines;
mod standing;
mod summary;
mod sweep;
mod table;

pub use coverage::{Gap, Repeat};
pub use standing::{AtSize, Standing};
pub use summary::Summary;
pub use sweep::Sweep;
pub use table::TableFormat;
