//! Writes puzzles and their solutions in any format.
//!
//! It is a task, and no part of `formats`, since a picture is drawn and a booklet is solved.
//!
//! - `writer`: a series of puzzles or outcomes as one file.
//! - `written`: a whole file for one.
//! - `outcome`: the answer in an outcome, in each format.
//! - `booklet`: the page to print.
//! - `spool`: text that must wait for the end of its file.

mod booklet;
mod outcome;
mod spool;
mod writer;
mod written;

pub use writer::Writer;
pub use written::Written;
