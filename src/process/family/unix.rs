//! A family as a process group.
//!
//! A *stray* is a descendant that has left the group. It is known by the tag that it inherited in
//! its environment, which only Linux shows. One that also clears that is out of reach.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

#[cfg(target_os = "linux")]
use super::linux::{cpu_time_of, tagged};

/// The environment variable that marks the descendants of one run.
const TAG: &str = "BULBS_RUN";

pub(crate) struct Family {
    group: Pid,
    tag: String,
    /// The group is killed only once, since its id may then pass to another.
    is_group_killed: bool,
}

impl Family {
    /// Starts a program as the first of a new family.
    pub fn found(mut command: Command) -> io::Result<(Child, Self)> {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let run = RUNS.fetch_add(1, Relaxed);
        let tag = format!("{}.{run}.", std::process::id());
        let child = command.env(TAG, &tag).process_group(0).spawn()?;
        let family = Self {
            group: Pid::from_child(&child),
            tag,
            is_group_killed: false,
        };
        Ok((child, family))
    }

    /// The CPU time of the group so far, where the system shows it. Waiting for a killed script
    /// would miss its children's.
    pub fn cpu_time(&self) -> Duration {
        cpu_time_of(self.group)
    }

    pub fn kill_group(&mut self) {
        if !self.is_group_killed {
            self.is_group_killed = true;
            // This fails if all have ended by themselves.
            kill_process_group(self.group, Signal::KILL).ok();
        }
    }

    pub fn kill_strays(&self) {
        for stray in tagged(self.group, TAG, &self.tag) {
            kill_process(stray, Signal::KILL).ok();
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill_group();
        self.kill_strays();
    }
}

#[cfg(not(target_os = "linux"))]
fn cpu_time_of(_group: Pid) -> Duration {
    Duration::ZERO
}

#[cfg(not(target_os = "linux"))]
fn tagged(_founder: Pid, _variable: &str, _tag: &str) -> impl Iterator<Item = Pid> {
    std::iter::empty()
}
