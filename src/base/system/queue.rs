//! Shares numbered jobs out among threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::platform::{HAS_THREADS, side_by_side};
use crate::base::budget::Budget;

/// Hands out the numbers from 0 up to a count, each once and in rising order.
#[derive(Debug)]
pub(crate) struct Queue {
    next: AtomicU64,
    end: AtomicU64,
}

impl Queue {
    pub fn new(count: u64) -> Self {
        Self {
            next: AtomicU64::new(0),
            end: AtomicU64::new(count),
        }
    }

    /// The jobs that fall to the thread that asks.
    pub fn jobs(&self) -> impl Iterator<Item = u64> {
        std::iter::from_fn(|| {
            let job = self.next.fetch_add(1, Relaxed);
            self.is_wanted(job).then_some(job)
        })
    }

    /// Gives up this job and all later ones.
    pub fn close_at(&self, job: u64) {
        self.end.fetch_min(job, Relaxed);
    }

    pub fn is_wanted(&self, job: u64) -> bool {
        job < self.end.load(Relaxed)
    }

    /// Runs `worker` on up to `threads` threads, and books their CPU time to the budget. Each
    /// worker takes its jobs from [`Queue::jobs`].
    pub fn share_out<T: Send>(
        &self,
        threads: usize,
        budget: &Budget,
        worker: impl Fn() -> T + Sync,
    ) -> Vec<T> {
        let threads = self.end.load(Relaxed).min(threads as u64);
        if HAS_THREADS && threads > 1 {
            side_by_side(0..threads, |_| budget.metered(&worker))
        } else {
            vec![worker()]
        }
    }
}
