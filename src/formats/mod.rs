//! Reading and writing puzzles: detection, and one file a format. docs/formats.md describes them.

pub(crate) mod answer;
mod any_answer;
mod block;
mod boxed;
mod comments;
mod data_set;
mod detect;
mod diagnosis;
mod encoding;
mod entry;
mod format;
mod header;
mod janko;
mod json;
pub(crate) mod judge;
mod legend;
mod legup;
mod line;
mod lines;
mod link;
mod marked_answer;
mod numbers;
mod one_line;
mod other_rules;
mod parse;
mod pencilbox;
mod penpa;
mod prose;
mod pzprv3;
mod reader;
pub(crate) mod results;
mod save;
mod scatter;
pub(crate) mod sheet;
mod tatham;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod titles;
mod view;
mod wall_list;
mod write;

#[cfg(feature = "cli")]
pub(crate) use diagnosis::task_string;
pub(crate) use encoding::{as_utf8, read_text};
pub use entry::Entry;
pub use format::Format;
pub(crate) use lines::MAX_BYTES;
#[cfg(feature = "cli")]
pub(crate) use link::unknown_link;
#[cfg(feature = "cli")]
pub(crate) use marked_answer::require_understood;
#[cfg(feature = "cli")]
pub(crate) use one_line::holds_puzzle;
pub use reader::Reader;
#[cfg(feature = "cli")]
pub(crate) use reader::{Hints, Record};
#[cfg(feature = "cli")]
pub(crate) use text::could_be_a_grid;
