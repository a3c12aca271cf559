//! The CPU time of a piece of work, over all the threads and programs that take part.

use std::collections::HashMap;
use std::sync::Mutex;
use std::thread::{self, ThreadId};
use std::time::Duration;

use super::platform::{Instant, lock};

/// Adds up the CPU time of the thread that made it, and of whatever works for that thread.
#[derive(Debug)]
pub(crate) struct CpuMeter {
    owner: ThreadId,
    start: Option<Duration>,
    helpers: Mutex<Helpers>,
}

#[derive(Debug, Default)]
struct Helpers {
    finished: Duration,
    /// A solver that is left behind at its time limit is still here when the total is read.
    running: HashMap<ThreadId, Stint>,
}

impl CpuMeter {
    pub fn start() -> Self {
        Self {
            owner: thread::current().id(),
            start: thread_cpu_time(),
            helpers: Mutex::default(),
        }
    }

    pub fn charge(&self, time: Duration) {
        lock(&self.helpers).finished += time;
    }

    /// Runs work, and books its time if this is a helping thread.
    pub fn measure<T>(&self, work: impl FnOnce() -> T) -> T {
        let thread = thread::current().id();
        let Some(stint) = Stint::begin().filter(|_| thread != self.owner) else {
            return work();
        };
        lock(&self.helpers).running.insert(thread, stint);
        let result = work();
        let mut helpers = lock(&self.helpers);
        helpers.running.remove(&thread);
        helpers.finished += thread_cpu_time()
            .unwrap_or_default()
            .saturating_sub(stint.cpu_at_start);
        result
    }

    /// `None` where the platform does not tell.
    pub fn total(&self) -> Option<Duration> {
        let own = thread_cpu_time()?.saturating_sub(self.start?);
        let helpers = lock(&self.helpers);
        let running: Duration = helpers.running.values().map(Stint::cpu_time_so_far).sum();
        Some(own + helpers.finished + running)
    }
}

/// The work of a helping thread, as another thread can see it.
#[derive(Clone, Copy, Debug)]
struct Stint {
    start: Instant,
    cpu_at_start: Duration,
    #[cfg(target_os = "linux")]
    task: rustix::thread::Pid,
}

impl Stint {
    fn begin() -> Option<Self> {
        Some(Self {
            cpu_at_start: thread_cpu_time()?,
            start: Instant::now(),
            #[cfg(target_os = "linux")]
            task: rustix::thread::gettid(),
        })
    }

    /// Only Linux shows another thread's time. Elsewhere it counts as busy throughout, as a solver
    /// that does not stop is.
    fn cpu_time_so_far(&self) -> Duration {
        #[cfg(target_os = "linux")]
        if let Some(stat) = super::proc_files::Stat::of_thread(self.task.as_raw_pid()) {
            return stat.cpu_time.saturating_sub(self.cpu_at_start);
        }
        self.start.elapsed()
    }
}

fn thread_cpu_time() -> Option<Duration> {
    #[cfg(not(target_family = "wasm"))]
    return cpu_time::ThreadTime::try_now()
        .ok()
        .map(|time| time.as_duration());
    #[cfg(target_family = "wasm")]
    None
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn a_thread_that_is_still_at_work_is_charged_once() {
        const WORK: Duration = Duration::from_millis(200);
        let meter = CpuMeter::start();
        let meeting = Barrier::new(2);
        let work = || {
            while thread_cpu_time().unwrap() < WORK {}
            meeting.wait();
            meeting.wait();
        };
        let while_running = thread::scope(|scope| {
            scope.spawn(|| meter.measure(work));
            meeting.wait();
            let total = meter.total().unwrap();
            meeting.wait();
            total
        });
        assert!(while_running > WORK / 2, "{while_running:?}");
        assert!(meter.total().unwrap() < WORK * 3 / 2);
    }
}
