//! What Linux shows of other processes.

use rustix::process::Pid;

use crate::base::system::proc_files::{
    Stat, has_running_thread, has_variable, peak_memory, process_ids,
};
use crate::process::usage::Usage;

/// Ids are handed out in rising order until they wrap, which is at 32768 or later. So a process
/// whose id is at most this far below another's is taken to be the older one.
const OLDER_IDS: i32 = 20_000;

/// Its CPU time includes that of the children which its members have waited for.
pub(super) fn usage_of(group: Pid) -> Usage {
    let mut usage = Usage::default();
    for id in process_ids().filter(|&id| !is_older(id, group)) {
        if let Some(stat) = Stat::of_process(id).filter(|stat| stat.group == group.as_raw_pid()) {
            usage.cpu_time += stat.cpu_time + stat.childrens_cpu_time;
            usage.peak_memory = usage.peak_memory.max(peak_memory(id).unwrap_or(0));
            usage.is_running |= stat.is_running || has_running_thread(id);
        }
    }
    usage
}

/// The peak memory that a child is charged for though it never had it: that of its parent.
pub(super) fn inherited_peak() -> u64 {
    peak_memory(std::process::id() as i32).unwrap_or(0)
}

fn is_older(id: i32, founder: Pid) -> bool {
    (1..=OLDER_IDS).contains(&(founder.as_raw_pid() - id))
}

/// The processes, from `founder` on, in whose environment `variable` is `tag`.
pub(super) fn tagged(founder: Pid, variable: &str, tag: &str) -> impl Iterator<Item = Pid> {
    let setting = format!("{variable}={tag}");
    process_ids()
        .filter(move |&id| !is_older(id, founder) && has_variable(id, &setting))
        .filter_map(Pid::from_raw)
}
