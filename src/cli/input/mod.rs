//! What the command reads, and how the puzzles reach a task.
//!
//! - `source`: a file, standard input, or a puzzle given as an argument.
//! - `incoming`: its bytes, which Ctrl-C can cut short.
//! - `item`: one puzzle and where it came from.
//! - `loaded`: all the puzzles of one source, for a command that needs them at once.
//! - `batch`: the puzzles of all sources, streamed through a task on several threads. The `feed`
//!   cuts them into jobs, and the `sink` prints the jobs' output in order.

pub(super) mod batch;
mod feed;
mod incoming;
mod item;
mod loaded;
mod sink;
mod source;

pub(super) use item::Item;
pub(super) use loaded::Loaded;
pub(super) use source::{Source, in_file, read_text};
