//! A family as a process group.
//!
//! A *stray* is a descendant that has left the group. It is known by the tag that it inherited in
//! its environment, which only Linux shows. One that also clears that is out of reach.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

#[cfg(target_os = "linux")]
use super::linux::{inherited_peak, tagged, usage_of};
use crate::process::usage::Usage;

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

    /// What the group has used so far, where the system shows it.
    pub(in crate::process) fn usage(&self) -> Usage {
        usage_of(self.group)
    }

    /// The system's figure for a program's peak memory says nothing unless it is above this.
    pub fn inherited_peak() -> u64 {
        inherited_peak()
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
fn usage_of(_group: Pid) -> Usage {
    Usage::default()
}

#[cfg(not(target_os = "linux"))]
fn inherited_peak() -> u64 {
    0
}

#[cfg(not(target_os = "linux"))]
fn tagged(_founder: Pid, _variable: &str, _tag: &str) -> impl Iterator<Item = Pid> {
    std::iter::empty()
}
