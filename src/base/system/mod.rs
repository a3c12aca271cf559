//! Clocks and threads: all that depends on the system below.

pub(crate) mod cpu;
pub(crate) mod platform;
#[cfg(target_os = "linux")]
pub(crate) mod proc_files;
pub(crate) mod queue;
pub(crate) mod relay;
