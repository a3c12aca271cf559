//! A file that is made in memory within a budget, so that stopped work leaves no part of one
//! behind.

use std::io::{self, Write};

use crate::base::budget::Budget;
use crate::base::finding::Stop;

const BYTES_PER_POLL: usize = 1 << 16;
const MAX_BYTES: usize = 2 << 30;

pub(crate) struct Spool<'a> {
    bytes: Vec<u8>,
    budget: &'a Budget,
    stop: Option<Stop>,
}

impl<'a> Spool<'a> {
    /// All that `write` writes, unless it is stopped.
    pub fn fill(
        budget: &'a Budget,
        write: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> Result<Vec<u8>, Stop> {
        Self::fill_with(budget, |spool| {
            write(spool).map_err(|error| Stop::Failed(error.to_string()))
        })
        .map(|(bytes, ())| bytes)
    }

    /// The same, for work that has a result of its own.
    pub fn fill_with<T>(
        budget: &'a Budget,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<(Vec<u8>, T), Stop> {
        let mut spool = Self {
            bytes: Vec::new(),
            budget,
            stop: None,
        };
        let result = work(&mut spool);
        spool
            .stop
            .map_or(result, Err)
            .map(|value| (spool.bytes, value))
    }
}

impl Write for Spool<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = self.bytes.len() + bytes.len();
        if self.stop.is_none() && len / BYTES_PER_POLL > self.bytes.len() / BYTES_PER_POLL {
            self.stop = if len > MAX_BYTES {
                Some(Stop::TooLarge)
            } else {
                self.budget.check().err()
            };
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
