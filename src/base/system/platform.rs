//! The clock and threads. A browser has its own clock and no threads, so there all work runs in
//! turn.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub(crate) use web_time::Instant;

pub(crate) const HAS_THREADS: bool = !cfg!(target_family = "wasm");
const STACK_BYTES: usize = 16 << 20;

/// Locks a mutex whose data is sound even if another thread panicked.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` for each job on a thread of its own.
pub(crate) fn side_by_side<J: Send, T: Send>(
    jobs: impl Iterator<Item = J>,
    work: impl Fn(J) -> T + Sync,
) -> Vec<T> {
    std::thread::scope(|scope| {
        let start = |job| {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            thread
                .spawn_scoped(scope, || work(job))
                .expect("the system starts a thread")
        };
        let threads: Vec<_> = jobs.map(start).collect();
        let results = threads.into_iter().map(|thread| thread.join());
        results
            .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}

/// Frees a list whose items each own memory. Millions take longer than stopped work may, so another
/// thread frees those.
pub(crate) fn discard<T: Send + 'static>(items: Vec<T>) {
    const MANY: usize = 1 << 18;
    if HAS_THREADS && items.len() > MANY {
        let _ = std::thread::Builder::new().spawn(move || drop(items));
    }
}

/// Why supervised work has no result.
pub(crate) enum Lost {
    Panicked,
    Abandoned,
    NotStarted(std::io::Error),
}

/// Runs `work` on a thread of its own, and leaves it behind to wind down once `keep_waiting` says
/// no.
pub(crate) fn supervise<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
    mut keep_waiting: impl FnMut() -> bool,
) -> Result<T, Lost> {
    const POLL: Duration = Duration::from_millis(20);
    if !HAS_THREADS {
        return Ok(work());
    }
    let (sender, receiver) = mpsc::channel();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    thread
        .spawn(move || sender.send(work()).is_ok())
        .map_err(Lost::NotStarted)?;
    loop {
        match receiver.recv_timeout(POLL) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Disconnected) => return Err(Lost::Panicked),
            Err(RecvTimeoutError::Timeout) if !keep_waiting() => return Err(Lost::Abandoned),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}
