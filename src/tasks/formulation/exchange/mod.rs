//! Writes a model for another solver, and reads that solver's answer.

mod decode;
mod export;

pub use decode::Decoded;
pub use export::{Export, ModelFormat};

#[cfg(test)]
mod tests;
