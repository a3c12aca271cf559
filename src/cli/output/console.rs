//! Standard output and error, and the progress bar.

use std::fmt::{Display, Write as _};
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed, Ordering::SeqCst};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::exit::Exit;
use crate::cli::signals::SIGNALS;

use crate::cli::lock;
use bulbs::Error;
use bulbs::Handle;
use bulbs::Size;
use bulbs::formats::could_be_one_grid;
use bulbs::text::printable;

const PROGRESS_AFTER: Duration = Duration::from_secs(1);
const PROGRESS_EVERY: Duration = Duration::from_millis(100);

pub(in crate::cli) static CONSOLE: LazyLock<Console> = LazyLock::new(Console::default);

#[derive(Default)]
pub(in crate::cli) struct Console {
    pub handle: Handle,
    /// The progress bar is not for a command that only waits for input.
    is_busy: AtomicBool,
    /// Why standard output takes no more, if so.
    closed: Mutex<Option<io::ErrorKind>>,
    bar: Mutex<Option<ProgressBar>>,
    pub puzzles_done: AtomicU64,
    /// How much of a batch has been read, in thousandths; 0 if that is not known.
    pub batch_permille: AtomicU32,
}

/// What one piece of work has to say.
#[derive(Default)]
pub(in crate::cli) struct Output {
    pub stdout: Vec<u8>,
    stderr: String,
    pub exit: Exit,
    /// The sizes of its first and its last text grid, on which the gap to a neighbour depends.
    pub first_grid: Option<Size>,
    pub last_grid: Option<Size>,
}

/// `file:line: cause`
pub(in crate::cli) fn located(name: &str, error: &Error) -> String {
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

    /// Starts a text grid, so that it cannot be read as more rows of the one above.
    pub fn start_grid(&mut self, size: Size) {
        match self.last_grid.replace(size) {
            Some(above) if could_be_one_grid(above, size) => self.line(""),
            Some(_) => {}
            None => self.first_grid = Some(size),
        }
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
    /// Says whether the command only waits for input. Once it has been at work, it has results to
    /// lose.
    pub fn set_idle(&self, is_idle: bool) {
        if !is_idle {
            SIGNALS.defer();
        }
        self.is_busy.store(!is_idle, SeqCst);
    }

    /// Whether standard output takes no more.
    pub fn is_closed(&self) -> bool {
        lock(&self.closed).is_some()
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
        if !stdout.is_empty() {
            SIGNALS.defer();
        }
        let write = || {
            let _ = SIGNALS.write(io::stderr(), stderr.as_bytes());
            SIGNALS.write(io::stdout().lock(), stdout)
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
                busy_for = if !self.is_busy.load(SeqCst) && bar.is_none() {
                    busy_for.saturating_sub(PROGRESS_EVERY)
                } else {
                    busy_for + PROGRESS_EVERY
                };
                if busy_for >= PROGRESS_AFTER {
                    self.draw_progress(
                        bar.get_or_insert_with(|| ProgressBar::new(1000).with_elapsed(busy_for)),
                    );
                }
            }
        });
    }

    fn draw_progress(&self, bar: &ProgressBar) {
        let done = self.puzzles_done.load(Relaxed);
        let permille = if done > 0 {
            self.batch_permille.load(Relaxed)
        } else {
            (self.handle.progress() * 1000.0) as u32
        };
        let template = if permille > 0 {
            "{elapsed} [{bar:30}] {percent}% {msg}"
        } else {
            "{elapsed} {spinner} {msg}"
        };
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
        lock(&self.bar)
            .replace(ProgressBar::hidden())
            .inspect(|bar| bar.finish_and_clear());
        let exit = if SIGNALS.has_come() {
            Exit::Interrupted
        } else {
            exit
        };
        match *lock(&self.closed) {
            None | Some(io::ErrorKind::BrokenPipe) => exit,
            Some(kind) => {
                let _ = writeln!(
                    io::stderr(),
                    "error: the output could not be written: {kind}"
                );
                exit.max(Exit::BadInput)
            }
        }
        .code()
    }
}

/// Standard output as a stream, for results too large to gather first. [`Console::finish`] reports
/// a failure.
pub(in crate::cli) struct Stream;

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        CONSOLE.print(bytes, "");
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A path as a message shows it.
pub(in crate::cli) fn shown(path: &std::path::Path) -> String {
    printable(&path.to_string_lossy())
}
