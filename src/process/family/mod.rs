//! A program and what it started, so that they can be killed together.
//!
//! Each system has its own `Family`, with the same methods. Dropping one kills its members.
//!
//! - `unix` has a process group. On Linux, `linux` also finds those that have left it.
//! - `windows` has a job. It also serves systems that cannot start a program at all.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod unix;
#[cfg(not(unix))]
mod windows;

#[cfg(unix)]
pub(super) use unix::Family;
#[cfg(not(unix))]
pub(super) use windows::Family;
