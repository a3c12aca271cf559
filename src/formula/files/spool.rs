//! A file that is made in memory within a budget, so that stopped work leaves no part of one
//! behind.

use std::io::{self, Write};

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};

/// A file may take as much memory as a formula.
const MAX_BYTES: usize = 2 << 30;
/// A byte is not just copied: most are digits that had to be worked out.
const WORDS_OF_WORK_PER_BYTE: usize = 2;

pub(crate) struct Spool<'a> {
    bytes: Vec<u8>,
    budget: &'a Budget,
    pacer: Pacer,
    /// Why it takes no more. The writer sees only an I/O error.
    stop: Option<Stop>,
}

impl<'a> Spool<'a> {
    /// All that `write` writes, unless it is stopped.
    pub fn fill(
        budget: &'a Budget,
        write: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> Result<Vec<u8>, Stop> {
        let work = |spool: &mut Self| write(spool).map_err(|error| Stop::Failed(error.to_string()));
        let (bytes, ()) = Self::fill_with(budget, work)?;
        Ok(bytes)
    }

    /// The same, for work that has a result of its own.
    pub fn fill_with<T>(
        budget: &'a Budget,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<(Vec<u8>, T), Stop> {
        let mut spool = Self {
            bytes: Vec::new(),
            budget,
            pacer: Pacer::default(),
            stop: None,
        };
        let result = work(&mut spool);
        match spool.stop {
            Some(stop) => Err(stop),
            None => Ok((spool.bytes, result?)),
        }
    }

    fn admit(&mut self, length: usize) -> Result<(), Stop> {
        if self.bytes.len() + length > MAX_BYTES {
            return Err(Stop::TooLarge);
        }
        self.pacer
            .charge(Work::words(length * WORDS_OF_WORK_PER_BYTE), self.budget)
    }
}

impl Write for Spool<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.stop.is_none() {
            self.stop = self.admit(bytes.len()).err();
        }
        match &self.stop {
            Some(stop) => Err(io::Error::other(stop.clone())),
            None => self.bytes.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
