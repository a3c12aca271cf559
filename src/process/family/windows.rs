//! A family as a job, which its members cannot leave.

use std::io;
use std::process::{Child, Command};

use crate::process::usage::Usage;

pub(crate) struct Family {
    /// Closing it ends its processes. Unlike a process's id, its handle cannot have passed to
    /// another. `None` if the program had ended before it could join one.
    #[cfg(windows)]
    job: Option<win32job::Job>,
}

impl Family {
    /// Starts a program as the first of a new family.
    pub fn found(mut command: Command) -> io::Result<(Child, Self)> {
        let child = command.spawn()?;
        let family = Self {
            #[cfg(windows)]
            job: job_of(&child).ok(),
        };
        Ok((child, family))
    }

    /// It is not known until the program has been waited for.
    pub(in crate::process) fn usage(&self) -> Usage {
        Usage::default()
    }

    pub fn inherited_peak() -> u64 {
        0
    }

    pub fn kill_group(&mut self) {
        #[cfg(windows)]
        drop(self.job.take());
    }

    /// There are none.
    pub fn kill_strays(&self) {}
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill_group();
    }
}

#[cfg(windows)]
fn job_of(child: &Child) -> Result<win32job::Job, win32job::JobError> {
    use std::os::windows::io::AsRawHandle;

    let mut limits = win32job::ExtendedLimitInfo::new();
    limits.limit_kill_on_job_close();
    let job = win32job::Job::create_with_limit_info(&limits)?;
    job.assign_process(child.as_raw_handle() as isize)?;
    Ok(job)
}
