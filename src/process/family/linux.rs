//! What Linux shows of other processes.

use std::time::Duration;

use rustix::process::Pid;

use crate::base::system::proc_files::{Stat, has_variable, process_ids};

/// Ids are handed out in rising order until they wrap, which is at 32768 or later. So a process
/// whose id is at most this far below another's is taken to be the older one.
const OLDER_IDS: i32 = 20_000;

/// The CPU time of a group's members, and of the children that they have waited for.
pub(super) fn cpu_time_of(group: Pid) -> Duration {
    process_ids()
        .filter_map(Stat::of_process)
        .filter(|stat| stat.group == group.as_raw_pid())
        .map(|stat| stat.cpu_time + stat.childrens_cpu_time)
        .sum()
}

/// The processes, from `founder` on, in whose environment `variable` is `tag`.
pub(super) fn tagged(founder: Pid, variable: &str, tag: &str) -> impl Iterator<Item = Pid> {
    let setting = format!("{variable}={tag}");
    let is_older = move |id: i32| (1..=OLDER_IDS).contains(&(founder.as_raw_pid() - id));
    process_ids()
        .filter(move |&id| !is_older(id) && has_variable(id, &setting))
        .filter_map(Pid::from_raw)
}
