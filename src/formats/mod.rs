//! Reading and writing puzzles: detection, and one file a format. docs/formats.md describes them.

mod answers;
mod detect;
mod entry;
mod format;
mod grid;
mod input;
mod parse;
mod puzzles;
mod reader;
mod remarks;
pub(crate) mod results;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use answers::marked::require_understood;
pub(crate) use answers::plain as answer;
pub(crate) use detect::diagnosis::task_string;
pub use entry::Entry;
pub use format::Format;
pub(crate) use grid::sheet;
pub(crate) use input::encoding::{as_utf8, read_text};
pub(crate) use input::lines::MAX_BYTES;
pub(crate) use puzzles::judge;
pub(crate) use puzzles::link::unknown_link;
pub(crate) use puzzles::one_line::holds_puzzle;
pub(crate) use puzzles::text::read as text;
pub(crate) use puzzles::text::read::could_be_a_grid;
pub use reader::Reader;
pub(crate) use reader::{Hints, Record};
