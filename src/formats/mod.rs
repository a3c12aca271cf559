//! Reading and writing puzzles: detection, and one file a format. docs/formats.md describes them.

pub(crate) mod answer;
mod any_answer;
mod block;
mod boxed;
mod comments;
mod detect;
mod encoding;
mod entry;
mod format;
mod header;
mod janko;
mod json;
pub(crate) mod judge;
mod legend;
mod line;
mod lines;
mod link;
mod marked_answer;
mod numbers;
mod one_line;
mod parse;
mod prose;
mod pzprv3;
mod reader;
mod save;
pub(crate) mod sheet;
mod tatham;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod titles;
mod write;

pub(crate) use encoding::{as_utf8, read_text};
pub use entry::Entry;
pub use format::Format;
pub(crate) use lines::MAX_BYTES;
#[cfg(feature = "cli")]
pub(crate) use marked_answer::require_understood;
#[cfg(feature = "cli")]
pub(crate) use one_line::holds_puzzle;
pub use reader::Reader;
#[cfg(feature = "cli")]
pub(crate) use reader::{Hints, Record};
#[cfg(feature = "cli")]
pub(crate) use text::could_be_a_grid;
