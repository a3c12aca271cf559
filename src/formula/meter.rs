//! Stops a formula from growing past its time or its memory.

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};

/// The most memory that a formula may take, with its copy in the solver.
const MAX_BYTES: usize = 2 << 30;

/// Once it has stopped it stays stopped, so builders may ignore it and leave the check to the end.
#[derive(Clone, Debug)]
pub(super) struct Meter {
    budget: Budget,
    pacer: Pacer,
    bytes: usize,
    stop: Option<Stop>,
}

impl Meter {
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            pacer: Pacer::default(),
            bytes: 0,
            stop: None,
        }
    }

    /// Books the memory that something will take, here and in the solver.
    pub fn spend(&mut self, bytes: usize) {
        if self.has_stopped() {
            return;
        }
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_BYTES {
            self.stop = Some(Stop::TooLarge);
            return;
        }
        let filling = Work::words(bytes / size_of::<u64>());
        if let Err(stop) = self.pacer.charge(filling, &self.budget) {
            self.stop = Some(stop);
        }
    }

    /// Books a lack of memory that was met elsewhere.
    pub fn exhaust(&mut self) {
        self.stop.get_or_insert(Stop::TooLarge);
    }

    pub fn has_stopped(&self) -> bool {
        self.stop.is_some()
    }

    pub fn check(&self) -> Result<(), Stop> {
        self.stop.clone().map_or(Ok(()), Err)
    }
}
