//! The command line: the only code that prints, reads flags or exits.

mod app;
mod batch;
mod commands;
mod console;
mod contenders;
pub(crate) mod exit;
mod feed;
mod files;
mod format_flag;
mod incoming;
mod input;

mod options;
mod present;
mod signals;

mod table;

pub use app::run_command;

/// Locks a mutex whose data is sound even if another thread panicked.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}
