//! How long a piece of work may go on, and why it stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Why an engine gave up before it had decided.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Stop {
    #[error("the time limit was reached")]
    TimeLimit,
    #[error("interrupted")]
    Interrupted,
    #[error("the model would need more than about 2 GiB")]
    TooLarge,
    #[error("the solver gave up")]
    GaveUp,
    #[error("the solver failed: {0}")]
    Failed(String),
}

/// The link between running engines and whoever waits for them.
#[derive(Debug, Default)]
pub(crate) struct Monitor {
    /// Set to make all work stop.
    pub interrupted: Arc<AtomicBool>,
    /// How far the latest long search has come, in thousandths.
    pub permille: AtomicU32,
}

/// A deadline and a monitor, both optional. Engines poll it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    monitor: Option<&'static Monitor>,
}

impl Budget {
    /// A limit too large for the clock is no limit.
    pub fn new(start: Instant, limit: Option<Duration>, monitor: Option<&'static Monitor>) -> Self {
        Self { deadline: limit.and_then(|limit| start.checked_add(limit)), monitor }
    }

    pub fn check(&self) -> Result<(), Stop> {
        if self.monitor.is_some_and(|monitor| monitor.interrupted.load(Relaxed)) {
            Err(Stop::Interrupted)
        } else if self.remaining() == Some(Duration::ZERO) {
            Err(Stop::TimeLimit)
        } else {
            Ok(())
        }
    }

    pub fn remaining(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn report_progress(&self, fraction: f64) {
        if let Some(monitor) = self.monitor {
            monitor.permille.store((fraction * 1000.0) as u32, Relaxed);
        }
    }
}

/// What a search has to show. Without `stop` it is complete: `best` is optimal, and `None` means
/// that there is no solution. With `stop`, `best` is only the best so far.
#[derive(Debug)]
pub(crate) struct Finding<T> {
    pub best: Option<T>,
    pub stop: Option<Stop>,
}

impl<T> Finding<T> {
    /// Runs a search that keeps its incumbent in the slot that it is given.
    pub fn of(search: impl FnOnce(&mut Option<T>) -> Result<(), Stop>) -> Self {
        let mut best = None;
        let stop = search(&mut best).err();
        Self { best, stop }
    }

    pub fn stopped(stop: Stop) -> Self {
        Self { best: None, stop: Some(stop) }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Finding<U> {
        Finding { best: self.best.map(convert), stop: self.stop }
    }

    pub fn complete(self) -> Result<Option<T>, Stop> {
        self.stop.map_or(Ok(self.best), Err)
    }
}
