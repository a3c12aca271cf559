//! Text that must wait for the end of its file.

use std::io::{self, Seek, Write};

use tempfile::SpooledTempFile;

use crate::base::error::Error;

/// Text that is kept in memory while it is small, and in a temporary file after that.
#[derive(Debug)]
pub(super) struct Spool(SpooledTempFile);

impl Spool {
    pub fn new(most_in_memory: usize) -> Self {
        Self(SpooledTempFile::new(most_in_memory))
    }

    pub fn add(&mut self, text: &[u8]) -> Result<(), Error> {
        self.0
            .write_all(text)
            .map_err(|error| Error::io(error).within("a temporary file"))
    }

    /// Writes all the text, between a `head` and a `foot`.
    pub fn pour(mut self, out: &mut dyn Write, head: &str, foot: &str) -> Result<(), Error> {
        out.write_all(head.as_bytes()).map_err(Error::io)?;
        self.0.rewind().map_err(Error::io)?;
        io::copy(&mut self.0, out).map_err(Error::io)?;
        out.write_all(foot.as_bytes()).map_err(Error::io)
    }
}
