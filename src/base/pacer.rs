//! Polls a budget now and then, in a loop whose steps are too short to poll at each.
//!
//! A loop charges the pacer for the work that it has done, and the pacer alone decides when to
//! poll. Work is counted, not timed, so a run polls at the same points every time.

use super::budget::Budget;
use super::finding::Stop;

/// An amount of work, in operations on a machine word.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Work(usize);

impl Work {
    /// The work between two polls: far more than a poll costs, and at most a few milliseconds.
    const PER_POLL: Self = Self(1 << 17);
    const WORDS_PER_ITEM: usize = 8;

    /// Plain operations on so many machine words, as in a bit set, a table or a buffer.
    pub const fn words(count: usize) -> Self {
        Self(count)
    }

    /// Visits to so many cells, clauses or the like, each with a look at its neighbours.
    pub const fn items(count: usize) -> Self {
        Self(count.saturating_mul(Self::WORDS_PER_ITEM))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pacer {
    since_poll: usize,
}

impl Pacer {
    /// Books work, and polls the budget if enough has gathered.
    #[inline]
    pub fn charge(&mut self, work: Work, budget: &Budget) -> Result<(), Stop> {
        if self.is_due_after(work) {
            budget.check()
        } else {
            Ok(())
        }
    }

    /// As [`Pacer::charge`], for work that must not use up a quota of polls, such as setting up a
    /// search that has only a head start. It looks at the clock alone.
    #[inline]
    pub fn charge_clock(&mut self, work: Work, budget: &Budget) -> Result<(), Stop> {
        if self.is_due_after(work) {
            budget.check_clock()
        } else {
            Ok(())
        }
    }

    /// Books work, and says whether to poll, for a loop that has more to do at a poll.
    #[inline]
    pub fn is_due_after(&mut self, work: Work) -> bool {
        self.since_poll = self.since_poll.saturating_add(work.0);
        let is_due = self.since_poll >= Work::PER_POLL.0;
        if is_due {
            self.since_poll = 0;
        }
        is_due
    }
}
