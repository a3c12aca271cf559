//! Stops a formula from growing past its time or its memory.

use crate::base::budget::Budget;
use crate::base::finding::Stop;

const MAX_BYTES: usize = 2 << 30;
/// How much a formula may grow between two looks at the clock.
const BYTES_PER_POLL: usize = 1 << 20;

/// Once it has stopped it stays stopped, so builders may ignore it and leave the check to the end.
#[derive(Clone, Debug)]
pub(super) struct Meter {
    budget: Budget,
    bytes: usize,
    stop: Option<Stop>,
}

impl Meter {
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            bytes: 0,
            stop: None,
        }
    }

    /// Books the memory that something will take, here and in the solver. Returns whether to go on.
    pub fn spend(&mut self, bytes: usize) -> bool {
        let polls = self.bytes / BYTES_PER_POLL;
        self.bytes = self.bytes.saturating_add(bytes);
        if self.stop.is_none() && self.bytes / BYTES_PER_POLL > polls {
            self.stop = if self.bytes > MAX_BYTES {
                Some(Stop::TooLarge)
            } else {
                self.budget.check().err()
            };
        }
        self.stop.is_none()
    }

    pub fn check(&self) -> Result<(), Stop> {
        self.stop.clone().map_or(Ok(()), Err)
    }
}
