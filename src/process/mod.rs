//! Other people's programs.
//!
//! - `program` has the command line, and is the way in.
//! - `function` stands in for a program.
//! - `launch` says why a program would not start.
//! - `source` builds one from its source file.
//! - `run` feeds a program and watches it, and `usage` holds it to a contest's limits.
//! - `family` kills it, with all that it started.
//! - `stderr` finds the cause of a crash in what it wrote.

mod family;
pub(crate) mod function;
mod launch;
pub(crate) mod program;
mod run;
pub(crate) mod source;
mod stderr;
pub(crate) mod usage;
