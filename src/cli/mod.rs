//! The command line: the only code that prints, reads flags or exits.

mod app;
mod commands;
mod exit;
mod flags;
mod input;
mod output;
mod signals;

pub use app::run;

/// Locks a mutex whose data is sound even if another thread panicked.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}
