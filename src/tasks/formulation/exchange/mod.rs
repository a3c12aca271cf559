//! Writes a model for another solver, and reads that solver's answer.
//!
//! `export` is the request, and `question` what it asks. `file` writes the question, and `decode`
//! reads the answer.

mod decode;
mod export;
mod file;
mod question;
#[cfg(test)]
mod tests;

pub use decode::Decoded;
pub use export::Export;
pub use question::ModelFormat;
