//! The little that bulbs needs of Linux's `/proc`. A process that has ended simply has nothing.

use std::fs;
use std::path::Path;
use std::time::Duration;

/// The fields of a `stat` file, counted from the one after the command's name; see proc(5).
const STATE: usize = 0;
const GROUP: usize = 2;
const USER_TIME: usize = 11;
const CHILDRENS_USER_TIME: usize = 13;

/// What the kernel tells of a process or a thread.
pub(crate) struct Stat {
    pub is_running: bool,
    pub group: i32,
    pub cpu_time: Duration,
    /// That of the children which it has waited for.
    pub childrens_cpu_time: Duration,
}

impl Stat {
    pub fn of_process(id: i32) -> Option<Self> {
        Self::read(format!("/proc/{id}/stat"))
    }

    /// For a thread of this process.
    pub fn of_thread(id: i32) -> Option<Self> {
        Self::read(format!("/proc/self/task/{id}/stat"))
    }

    fn read(path: impl AsRef<Path>) -> Option<Self> {
        let bytes = fs::read(path).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The name is in brackets, and may itself hold brackets and spaces.
        let (_, after_name) = text.rsplit_once(')')?;
        let fields: Vec<_> = after_name.split_whitespace().collect();
        let number = |field: usize| fields.get(field)?.parse::<u64>().ok();
        // System time follows user time.
        let time = |user_time: usize| {
            let ticks = number(user_time)? + number(user_time + 1)?;
            let seconds = ticks as f64 / rustix::param::clock_ticks_per_second() as f64;
            Some(Duration::from_secs_f64(seconds))
        };
        Some(Self {
            is_running: *fields.get(STATE)? == "R",
            group: number(GROUP)? as i32,
            cpu_time: time(USER_TIME)?,
            childrens_cpu_time: time(CHILDRENS_USER_TIME)?,
        })
    }
}

pub(crate) fn process_ids() -> impl Iterator<Item = i32> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// Whether a process was started with this `NAME=VALUE` in its environment.
pub(crate) fn has_variable(id: i32, setting: &str) -> bool {
    let environment = fs::read(format!("/proc/{id}/environ")).unwrap_or_default();
    environment
        .split(|&byte| byte == 0)
        .any(|entry| entry == setting.as_bytes())
}

/// Whether any of a process's threads is computing, or waiting for a processor.
pub(crate) fn has_running_thread(id: i32) -> bool {
    let threads = fs::read_dir(format!("/proc/{id}/task"))
        .into_iter()
        .flatten()
        .flatten();
    let mut stats = threads.filter_map(|thread| Stat::read(thread.path().join("stat")));
    stats.any(|stat| stat.is_running)
}

/// The highest resident size that a process has had since it last started a program, in bytes.
pub(crate) fn peak_memory(id: i32) -> Option<u64> {
    let status = fs::read(format!("/proc/{id}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let figure = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: u64 = figure.trim_end_matches("kB").trim().parse().ok()?;
    Some(kibibytes << 10)
}
