//! What Ctrl-C and SIGTERM do.
//!
//! Until a command has something to lose, a signal ends the process at once. After that it only
//! cancels the work, and the command writes what it has and returns. A watchdog ends a command that
//! cannot: at a second signal, or when nobody takes its output.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM, TERM_SIGNALS};
use signal_hook::flag;

use crate::cli::exit::Exit;
use crate::cli::lock;
use bulbs::Handle;
use std::time::Instant;

const WATCH_EVERY: Duration = Duration::from_millis(50);
/// Signals this close together are one: `timeout` sends its own to the process, and again to the
/// group. It is also the time in which programs that the command runs are killed.
const ECHO: Duration = Duration::from_millis(250);
/// After a signal, a reader that takes no piece for this long has stopped reading.
const READER_PATIENCE: Duration = Duration::from_secs(2);
/// What a pipe holds.
const PIECE_BYTES: usize = 1 << 16;

pub(super) static SIGNALS: LazyLock<Signals> = LazyLock::new(Signals::default);

#[derive(Default)]
pub(super) struct Signals {
    ends_at_once: Arc<AtomicBool>,
    has_come: Arc<AtomicBool>,
    has_come_again: Arc<AtomicBool>,
    /// Counts each start and each end of a wait for a reader, so it is odd during one.
    waits: AtomicU64,
    whole_step: Mutex<()>,
}

impl Signals {
    /// Makes Ctrl-C and SIGTERM cancel `work`. With `has_children`, the other signals that would
    /// end the process do the same, since the children must be killed first.
    pub fn catch(&'static self, work: &Handle, has_children: bool) {
        #[cfg(unix)]
        let fatal = TERM_SIGNALS.iter().chain(&[signal_hook::consts::SIGHUP]);
        #[cfg(not(unix))]
        let fatal = TERM_SIGNALS.iter();
        self.ends_at_once.store(true, SeqCst);
        for &signal in fatal.filter(|&&signal| has_children || [SIGINT, SIGTERM].contains(&signal))
        {
            // Without a handler the signal keeps its default, which is still a way to stop.
            let _ = flag::register_conditional_shutdown(
                signal,
                Exit::Interrupted.code().into(),
                self.ends_at_once.clone(),
            );
            for raised in [
                self.has_come.clone(),
                self.has_come_again.clone(),
                work.flag(),
            ] {
                let _ = flag::register(signal, raised);
            }
        }
        let _ = thread::Builder::new().spawn(|| self.watch());
    }

    /// From now on there are results to lose, so a signal lets the command return.
    pub fn defer(&self) {
        self.ends_at_once.store(false, SeqCst);
    }

    pub fn has_come(&self) -> bool {
        self.has_come.load(SeqCst)
    }

    /// No signal ends the process while this is held.
    pub fn hold_off(&self) -> MutexGuard<'_, ()> {
        self.defer();
        lock(&self.whole_step)
    }

    /// Runs a step that may wait for a reader for ever. Only one thread may do so at a time.
    pub fn wait_for_reader<T>(&self, step: impl FnOnce() -> T) -> T {
        self.waits.fetch_add(1, SeqCst);
        let result = step();
        self.waits.fetch_add(1, SeqCst);
        result
    }

    /// Writes a piece at a time, which tells a slow reader from one that has stopped.
    pub fn write(&self, mut out: impl Write, bytes: &[u8]) -> io::Result<()> {
        let mut write_piece = |piece| out.write_all(piece).and_then(|()| out.flush());
        bytes
            .chunks(PIECE_BYTES)
            .try_for_each(|piece| self.wait_for_reader(|| write_piece(piece)))
    }

    fn watch(&self) {
        while !self.has_come() {
            thread::sleep(WATCH_EVERY);
        }
        thread::sleep(ECHO);
        self.has_come_again.store(false, SeqCst);
        let mut wait = self.waits.load(SeqCst);
        let mut since = Instant::now();
        while !self.has_come_again.load(SeqCst) && since.elapsed() < READER_PATIENCE {
            thread::sleep(WATCH_EVERY);
            let now = self.waits.load(SeqCst);
            if now != wait || now.is_multiple_of(2) {
                wait = now;
                since = Instant::now();
            }
        }
        let _no_step_is_half_done = lock(&self.whole_step);
        signal_hook::low_level::exit(Exit::Interrupted.code().into());
    }
}
