//! Reading and writing puzzles: detection, and one file a format. docs/formats.md describes them.
//!
//! Start at [`Reader`]. It takes clean lines from `input`, has `detect` tell their format, and calls
//! that format's file in `puzzles`. Those share `grid`, for cells, and `remarks`, for titles and
//! comments. `write` is the way back. `answers` reads what a solver printed, and `results` has the
//! JSON records.

mod answers;
mod detect;
mod entry;
mod format;
mod grid;
mod hints;
mod input;
mod parse;
mod piece;
mod puzzles;
mod reader;
mod remarks;
pub mod results;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use answers::marked::require_understood;
pub(crate) use answers::plain as answer;
pub use answers::record::{Replies, Reply};
pub use answers::reply::Origin;
pub use detect::argument::no_such_file;
pub use entry::Entry;
pub use format::Format;
pub(crate) use grid::sheet;
pub use hints::Hints;
pub(crate) use input::encoding::as_utf8;
pub use input::encoding::read_text;
pub use input::lines::MAX_BYTES;
pub use piece::Piece;
pub(crate) use puzzles::judge;
pub use puzzles::one_line::holds_puzzle;
pub(crate) use puzzles::text::read as text;
pub use puzzles::text::read::could_be_one_grid;
pub use reader::Reader;
