//! The command line: the only code that prints, reads flags or exits.

mod app;
mod commands;
mod console;
mod contenders;
pub(crate) mod exit;
mod files;
mod input;

mod options;
mod present;
mod signals;

mod table;

pub use app::run_command;
use input::{batch, format_flag};

/// Locks a mutex whose data is sound even if another thread panicked.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}
