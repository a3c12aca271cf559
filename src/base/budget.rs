//! How long a piece of work may go on.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::finding::Stop;
use super::handle::Handle;
use super::system::cpu::CpuMeter;
use super::system::platform::Instant;
use super::system::relay::Turn;

/// The most memory that one formula or one search may take.
const MAX_BYTES: usize = 2 << 30;

/// What a task may use. By default that is 60 seconds and one thread.
#[derive(Clone, Debug)]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) threads: usize,
    handle: Option<Handle>,
    polls: Option<u64>,
    #[cfg(test)]
    looks: Option<u64>,
    pub(crate) cpu: Option<Arc<CpuMeter>>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Some(Duration::from_secs(60)),
            threads: 1,
            handle: None,
            polls: None,
            #[cfg(test)]
            looks: None,
            cpu: None,
        }
    }
}

impl Limits {
    /// The default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the time of each engine on each puzzle. `None` is no limit.
    #[must_use]
    pub fn time(self, time: Option<Duration>) -> Self {
        Self { time, ..self }
    }

    /// Lets work that can be shared out use this many threads. The result stays the same.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self {
            threads: threads.max(1),
            ..self
        }
    }

    /// Lets this handle cancel the work, and watch it.
    #[must_use]
    pub fn handle(self, handle: Handle) -> Self {
        Self {
            handle: Some(handle),
            ..self
        }
    }

    /// The limit that [`Limits::time`] has set.
    pub fn time_allowed(&self) -> Option<Duration> {
        self.time
    }

    /// Limits that run out after this many polls, in place of a time.
    #[cfg(test)]
    pub(crate) fn of_polls(polls: u64) -> Self {
        Self {
            time: None,
            polls: Some(polls),
            ..Self::default()
        }
    }

    /// Limits whose time runs out after this many looks at the clock.
    #[cfg(test)]
    pub(crate) fn of_looks(looks: u64) -> Self {
        Self {
            time: None,
            looks: Some(looks),
            ..Self::default()
        }
    }

    /// The limits of one step of a larger task, whose progress the step must not overwrite.
    pub(crate) fn for_a_step(&self) -> Self {
        Self {
            threads: 1,
            handle: self.handle.as_ref().map(Handle::muted),
            ..self.clone()
        }
    }

    /// The budget of work that starts now.
    pub(crate) fn start(&self) -> Budget {
        self.since(Instant::now())
    }

    /// A limit too large for the clock is no limit.
    pub(crate) fn since(&self, start: Instant) -> Budget {
        Budget {
            deadline: self.time.and_then(|limit| start.checked_add(limit)),
            handle: self.handle.clone(),
            cpu: self.cpu.clone(),
            quota: self.polls.map(|polls| {
                Arc::new(Quota {
                    left: polls.into(),
                    outer: None,
                })
            }),
            turn: None,
            bytes: None,
            #[cfg(test)]
            looks: self.looks.map(|looks| {
                Arc::new(Quota {
                    left: looks.into(),
                    outer: None,
                })
            }),
        }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.handle.as_ref().is_some_and(Handle::is_cancelled)
    }
}

/// The limits of work that has started. Every loop that can run long polls it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    handle: Option<Handle>,
    /// A limit on work that is the same on every run. Clones share it.
    quota: Option<Arc<Quota>>,
    turn: Option<Turn>,
    /// In place of [`MAX_BYTES`].
    bytes: Option<usize>,
    #[cfg(test)]
    looks: Option<Arc<Quota>>,
    cpu: Option<Arc<CpuMeter>>,
}

/// The polls that are left, inside those of a larger piece of work.
#[derive(Debug)]
struct Quota {
    left: AtomicU64,
    outer: Option<Arc<Quota>>,
}

impl Quota {
    fn take(&self) -> bool {
        self.left
            .fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1))
            .is_ok()
            && self.outer.as_deref().is_none_or(Self::take)
    }
}

impl Budget {
    /// A budget that runs out after this many polls.
    #[cfg(test)]
    pub fn with_polls(polls: u64) -> Self {
        Limits::of_polls(polls).start()
    }

    /// The same budget, which also runs out after this many polls.
    pub fn within(&self, polls: u64) -> Self {
        Self {
            quota: Some(Arc::new(Quota {
                left: polls.into(),
                outer: self.quota.clone(),
            })),
            ..self.clone()
        }
    }

    /// The same budget, which ends after this share of the time that is left.
    pub fn for_a_share(&self, share: f64) -> Self {
        let time = self.remaining().map(|time| time.mul_f64(share));
        Self {
            deadline: time.map(|time| Instant::now() + time),
            ..self.clone()
        }
    }

    /// A budget with room for only so many bytes.
    #[cfg(test)]
    pub fn with_bytes(bytes: usize) -> Self {
        Self {
            bytes: Some(bytes),
            ..Self::default()
        }
    }

    /// Fails if a formula or a search may not take this much memory.
    pub fn require_room(&self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.bytes.unwrap_or(MAX_BYTES) {
            return Err(Stop::TooLarge);
        }
        Ok(())
    }

    /// The same budget, whose polls wait for their turn.
    pub fn taking(&self, turn: Turn) -> Self {
        Self {
            turn: Some(turn),
            ..self.clone()
        }
    }

    pub fn check(&self) -> Result<(), Stop> {
        self.check_clock()?;
        self.turn
            .iter()
            .try_for_each(|turn| self.spend(turn.work_per_poll()))?;
        if self.quota.as_deref().is_none_or(Quota::take) {
            Ok(())
        } else {
            Err(Stop::TimeLimit)
        }
    }

    /// Waits for the turn to do this much work without a poll, if there are turns.
    pub fn spend(&self, work: u64) -> Result<(), Stop> {
        self.turn
            .iter()
            .try_for_each(|turn| turn.spend(work, || self.check_clock()))
    }

    /// As [`Budget::check`], but it does not count as a poll, and so changes no result that comes
    /// in time.
    pub fn check_clock(&self) -> Result<(), Stop> {
        #[cfg(test)]
        if self.looks.as_ref().is_some_and(|looks| !looks.take()) {
            return Err(Stop::TimeLimit);
        }
        if self.handle.as_ref().is_some_and(Handle::is_cancelled) {
            Err(Stop::Interrupted)
        } else if self.remaining() == Some(Duration::ZERO) {
            Err(Stop::TimeLimit)
        } else {
            Ok(())
        }
    }

    /// Books the CPU time of a program, if anyone asks for that.
    pub fn charge_cpu(&self, time: Duration) {
        self.cpu.iter().for_each(|meter| meter.charge(time));
    }

    /// Runs work on a helping thread, and books its CPU time likewise.
    pub fn metered<T>(&self, work: impl FnOnce() -> T) -> T {
        match &self.cpu {
            Some(meter) => meter.measure(work),
            None => work(),
        }
    }

    pub fn remaining(&self) -> Option<Duration> {
        self.deadline
            .map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn begin_stage(&self, stage: &'static str) {
        self.handle.iter().for_each(|handle| handle.begin(stage));
    }

    pub fn report_progress(&self, fraction: f64) {
        if let Some(handle) = &self.handle {
            handle.report(fraction);
        }
    }
}
