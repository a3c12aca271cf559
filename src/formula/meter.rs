//! Stops a formula from growing past its time or its memory.

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};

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
        let filling = Work::words(bytes / size_of::<u64>());
        let room = self.budget.require_room(self.bytes);
        if let Err(stop) = room.and_then(|()| self.pacer.charge(filling, &self.budget)) {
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
