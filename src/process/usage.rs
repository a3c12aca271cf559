//! What a program uses while it runs, and what a contest allows it.

use std::time::Duration;

/// What a family of processes is using.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub cpu_time: Duration,
    /// The highest resident size that any member has had, in bytes.
    pub peak_memory: u64,
    /// Whether a member is computing, or waiting for a processor to do so.
    pub is_running: bool,
}

/// The limits of a contest's program. Its time is CPU time, so a busy machine costs it nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Allowance {
    pub cpu_time: Option<Duration>,
    /// In bytes.
    pub memory: Option<u64>,
}

/// The limit that a program has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Excess {
    CpuTime,
    /// It has slept, or waited for something that never came.
    Clock,
    Memory,
}

impl Allowance {
    pub(super) fn is_limited(self) -> bool {
        self.cpu_time.is_some() || self.memory.is_some()
    }

    /// The clock stops only a program that is idle. One that is kept from the processor goes on.
    pub(super) fn excess(self, usage: Usage, elapsed: Duration) -> Option<Excess> {
        let on_the_clock = |limit: Duration| {
            limit
                .saturating_mul(3)
                .saturating_add(Duration::from_secs(1))
        };
        if self.memory.is_some_and(|limit| usage.peak_memory > limit) {
            Some(Excess::Memory)
        } else if usage.cpu_time > self.cpu_time? {
            Some(Excess::CpuTime)
        } else {
            (!usage.is_running && elapsed > on_the_clock(self.cpu_time?)).then_some(Excess::Clock)
        }
    }
}
