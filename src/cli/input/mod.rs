//! What the command reads.

pub(super) mod batch;
mod feed;
pub(super) mod format_flag;
mod incoming;
mod source;

pub(super) use source::{Item, Loaded, Source, in_file, read_text};
