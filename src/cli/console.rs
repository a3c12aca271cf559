//! Standard output and error, the progress bar, and Ctrl-C.

use std::fmt::{Display, Write as _};
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::exit::Exit;

use crate::base::error::{Error, printable};
use crate::base::handle::Handle;
use crate::base::platform::lock;

const PROGRESS_AFTER: Duration = Duration::from_secs(1);
const PROGRESS_EVERY: Duration = Duration::from_millis(100);

pub(super) static CONSOLE: LazyLock<Console> = LazyLock::new(Console::default);

#[derive(Default)]
pub(super) struct Console {
    pub handle: Handle,
    /// While this is set nothing can be lost, and Ctrl-C ends the process at once.
    is_idle: Arc<AtomicBool>,
    /// Why standard output takes no more, if so.
    closed: Mutex<Option<io::ErrorKind>>,
    bar: Mutex<Option<ProgressBar>>,
    pub puzzles_done: AtomicU64,
    /// How much of a batch has been read, in thousandths; 0 if that is not known.
    pub batch_permille: AtomicU32,
}

/// What one piece of work has to say.
#[derive(Default)]
pub(super) struct Output {
    pub stdout: Vec<u8>,
    stderr: String,
    pub exit: Exit,
}

/// `file:line: cause`
pub(super) fn located(name: &str, error: &Error) -> String {
    error.clone().within(name).to_string()
}

impl Output {
    pub fn line(&mut self, text: impl Display) {
        let _ = writeln!(self.stdout, "{text}");
    }

    pub fn text(&mut self, text: &str) {
        self.stdout.extend(text.bytes());
    }

    pub fn json(&mut self, value: &impl serde::Serialize) {
        serde_json::to_writer(&mut self.stdout, value).expect("every key is a string");
        self.stdout.push(b'\n');
    }

    /// A line for standard error, after a label such as `warning`.
    pub fn remark(&mut self, label: &str, text: impl Display) {
        self.plain_remark(format_args!("{label}: {text}"));
    }

    pub fn plain_remark(&mut self, text: impl Display) {
        let _ = writeln!(self.stderr, "{text}");
    }

    pub fn raise(&mut self, exit: Exit) {
        self.exit = self.exit.max(exit);
    }

    pub fn len(&self) -> usize {
        self.stdout.len() + self.stderr.len()
    }

    /// Prints what has gathered, and returns the exit so far.
    pub fn flush(&mut self) -> Exit {
        CONSOLE.print(&self.stdout, &self.stderr);
        self.stdout.clear();
        self.stderr.clear();
        self.exit
    }
}

impl Console {
    /// Makes Ctrl-C and SIGTERM stop the work in hand. With `has_children`, the other signals that would
    /// end the process do the same, since the children must be killed first.
    pub fn catch_signals(&self, has_children: bool) {
        use signal_hook::consts::{SIGINT, SIGTERM, TERM_SIGNALS};
        #[cfg(unix)]
        let fatal = TERM_SIGNALS.iter().chain(&[signal_hook::consts::SIGHUP]);
        #[cfg(not(unix))]
        let fatal = TERM_SIGNALS.iter();
        self.set_idle(true);
        for &signal in fatal.filter(|&&signal| has_children || [SIGINT, SIGTERM].contains(&signal)) {
            // Without a handler the signal keeps its default, which is still a way to stop.
            let _ = signal_hook::flag::register(signal, self.handle.flag());
            let _ = signal_hook::flag::register_conditional_shutdown(
                signal,
                Exit::Interrupted.code().into(),
                self.is_idle.clone(),
            );
        }
    }

    pub fn set_idle(&self, is_idle: bool) {
        self.is_idle.store(is_idle, SeqCst);
    }

    /// Whether to start no more work, after Ctrl-C or because nobody takes the output.
    pub fn is_stopping(&self) -> bool {
        self.handle.is_cancelled()
    }

    fn print(&self, stdout: &[u8], stderr: &str) {
        let mut closed = lock(&self.closed);
        if closed.is_some() {
            return;
        }
        let write = || {
            let _ = io::stderr().write_all(stderr.as_bytes());
            let mut out = io::stdout().lock();
            out.write_all(stdout).and_then(|()| out.flush())
        };
        let written = match &*lock(&self.bar) {
            Some(bar) if !stderr.is_empty() || io::stdout().is_terminal() => bar.suspend(write),
            _ => write(),
        };
        if let Err(error) = written {
            *closed = Some(error.kind());
            self.handle.cancel();
        }
    }

    /// Shows a progress bar if the command is still at work after a second.
    pub fn show_progress(&'static self) {
        if !io::stderr().is_terminal() {
            return;
        }
        std::thread::spawn(|| {
            let mut busy_for = Duration::ZERO;
            loop {
                std::thread::sleep(PROGRESS_EVERY);
                let mut bar = lock(&self.bar);
                busy_for = if self.is_idle.load(SeqCst) && bar.is_none() {
                    busy_for.saturating_sub(PROGRESS_EVERY)
                } else {
                    busy_for + PROGRESS_EVERY
                };
                if busy_for >= PROGRESS_AFTER {
                    self.draw_progress(bar.get_or_insert_with(|| ProgressBar::new(1000).with_elapsed(busy_for)));
                }
            }
        });
    }

    fn draw_progress(&self, bar: &ProgressBar) {
        let done = self.puzzles_done.load(Relaxed);
        let permille =
            if done > 0 { self.batch_permille.load(Relaxed) } else { (self.handle.progress() * 1000.0) as u32 };
        let template = if permille > 0 { "{elapsed} [{bar:30}] {percent}% {msg}" } else { "{elapsed} {spinner} {msg}" };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> "));
        }
        bar.update(|state| state.set_pos(permille.into()));
        bar.set_message(if done > 0 {
            format!("{done} done")
        } else {
            self.handle.stage().unwrap_or("working").to_owned()
        });
    }

    /// Clears the bar for good, and gives the code to exit with.
    pub fn finish(&self, exit: Exit) -> u8 {
        lock(&self.bar).replace(ProgressBar::hidden()).inspect(|bar| bar.finish_and_clear());
        match *lock(&self.closed) {
            Some(io::ErrorKind::BrokenPipe) => exit,
            Some(kind) => {
                let _ = writeln!(io::stderr(), "error: the output could not be written: {kind}");
                exit.max(Exit::BadInput)
            }
            None if self.is_stopping() => Exit::Interrupted,
            None => exit,
        }
        .code()
    }
}

/// Standard output as a stream, for results too large to gather first.
pub(super) struct Stream;

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        CONSOLE.print(bytes, "");
        if CONSOLE.is_stopping() { Err(io::ErrorKind::BrokenPipe.into()) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A path as a message shows it.
pub(super) fn shown(path: &std::path::Path) -> String {
    printable(&path.to_string_lossy())
}
