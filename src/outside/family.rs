//! A program and what it started: its process group and, on Linux, whoever still has its tag.
//!
//! A descendant that both leaves the group and clears its environment is out of reach.

use std::time::Duration;

/// The environment variable that marks the descendants of one run.
pub(super) const TAG: &str = "BULBS_RUN";

/// Dropping it kills them.
pub(super) struct Family {
    group: u32,
    #[cfg_attr(not(target_os = "linux"), expect(unused, reason = "only Linux shows the tags of other processes"))]
    tag: std::ffi::OsString,
    is_gone: bool,
}

impl Family {
    pub fn new(group: u32, tag: String) -> Self {
        Self { group, tag: tag.into(), is_gone: false }
    }

    /// The CPU time of the group so far, where the system shows it. Waiting for a killed script would miss its children's.
    pub fn cpu_time(&self) -> Duration {
        #[cfg(target_os = "linux")]
        let seconds = {
            let all = procfs::process::all_processes().into_iter().flatten().flatten();
            let ours = all.filter_map(|process| process.stat().ok()).filter(|stat| stat.pgrp as u32 == self.group);
            let ticks: u64 = ours.map(|stat| stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64).sum();
            ticks as f64 / procfs::ticks_per_second() as f64
        };
        #[cfg(not(target_os = "linux"))]
        let seconds = 0.0;
        Duration::from_secs_f64(seconds)
    }
}

#[cfg(unix)]
impl Family {
    pub fn kill_group(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        if !std::mem::replace(&mut self.is_gone, true) {
            let _ = Pid::from_raw(self.group as i32).map(|group| kill_process_group(group, Signal::KILL));
        }
    }

    /// Finds, by the tag that they inherited, processes that have left the group. Only Linux shows those.
    pub fn kill_strays(&self) {
        #[cfg(target_os = "linux")]
        for process in procfs::process::all_processes().into_iter().flatten().flatten() {
            // Ids are handed out in rising order until they wrap, so older processes can be skipped.
            let may_be_ours = !(1..=20_000).contains(&(i64::from(self.group) - i64::from(process.pid)));
            let has_tag =
                || process.environ().is_ok_and(|variables| variables.get(std::ffi::OsStr::new(TAG)) == Some(&self.tag));
            if may_be_ours && has_tag() {
                use rustix::process::{Pid, Signal, kill_process};
                let _ = Pid::from_raw(process.pid).map(|stray| kill_process(stray, Signal::KILL));
            }
        }
    }
}

#[cfg(not(unix))]
impl Family {
    pub fn kill_group(&mut self) {
        if !std::mem::replace(&mut self.is_gone, true) {
            let _ = std::process::Command::new("taskkill").args(["/T", "/F", "/PID", &self.group.to_string()]).output();
        }
    }

    pub fn kill_strays(&self) {}
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill_group();
        self.kill_strays();
    }
}
