//! A program and what it started: its process group, or its job on Windows, and, on Linux, whoever
//! still has its tag.
//!
//! A descendant that both leaves the group and clears its environment is out of reach.

use std::process::Child;
use std::time::Duration;

#[cfg(target_os = "linux")]
use crate::base::proc_files::{self, Stat};

/// The environment variable that marks the descendants of one run.
pub(super) const TAG: &str = "BULBS_RUN";

/// Dropping it kills them.
#[cfg_attr(
    not(target_os = "linux"),
    expect(unused, reason = "only Linux shows the tags of other processes")
)]
pub(super) struct Family {
    group: u32,
    /// As `NAME=VALUE`.
    tag: String,
    is_gone: bool,
    /// `None` if the program had ended before it could join one.
    #[cfg(windows)]
    job: Option<win32job::Job>,
}

impl Family {
    pub fn new(child: &Child, tag: String) -> Self {
        Self {
            group: child.id(),
            tag: format!("{TAG}={tag}"),
            is_gone: false,
            #[cfg(windows)]
            job: job_of(child).ok(),
        }
    }

    /// The CPU time of the group so far, where the system shows it. Waiting for a killed script
    /// would miss its children's.
    pub fn cpu_time(&self) -> Duration {
        #[cfg(target_os = "linux")]
        return proc_files::process_ids()
            .filter_map(Stat::of_process)
            .filter(|stat| stat.group == self.group)
            .map(|stat| stat.cpu_time + stat.childrens_cpu_time)
            .sum();
        #[cfg(not(target_os = "linux"))]
        Duration::ZERO
    }
}

#[cfg(unix)]
impl Family {
    pub fn kill_group(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        if !std::mem::replace(&mut self.is_gone, true) {
            let _ = Pid::from_raw(self.group as i32)
                .map(|group| kill_process_group(group, Signal::KILL));
        }
    }

    /// Finds, by the tag that they inherited, processes that have left the group. Only Linux shows
    /// those.
    pub fn kill_strays(&self) {
        #[cfg(target_os = "linux")]
        for id in proc_files::process_ids() {
            use rustix::process::{Pid, Signal, kill_process};
            // Ids are handed out in rising order until they wrap, so older processes can be
            // skipped.
            let is_older = (1..=20_000).contains(&(i64::from(self.group) - i64::from(id)));
            if !is_older && proc_files::has_variable(id, &self.tag) {
                let _ = Pid::from_raw(id).map(|stray| kill_process(stray, Signal::KILL));
            }
        }
    }
}

#[cfg(not(unix))]
impl Family {
    /// Closing a job ends its processes. Unlike a process's id, its handle cannot have passed to
    /// another.
    pub fn kill_group(&mut self) {
        #[cfg(windows)]
        drop(self.job.take());
    }

    pub fn kill_strays(&self) {}
}

#[cfg(windows)]
fn job_of(child: &Child) -> Result<win32job::Job, win32job::JobError> {
    let job = win32job::Job::create_with_limit_info(
        win32job::ExtendedLimitInfo::new().limit_kill_on_job_close(),
    )?;
    job.assign_process(std::os::windows::io::AsRawHandle::as_raw_handle(child) as isize)?;
    Ok(job)
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill_group();
        self.kill_strays();
    }
}
