//! Runs an outside program so that it can neither stall us nor outlive the run.
//!
//! The program gets a process group of its own, which is killed when the run ends, however it ends.
//! Each pipe has a thread, and no thread is waited for without a limit.

use std::ffi::OsStr;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::base::budget::Budget;
use crate::base::error::{Error, printable, quoted};
use crate::base::finding::Stop;

const POLL: Duration = Duration::from_millis(10);
/// How long the pipes may stay open once the program has ended.
const LINGER: Duration = Duration::from_secs(2);
/// How much of standard error is kept for messages.
const ERROR_TEXT_KEPT: u64 = 4096;
/// The environment variable that marks all descendants of one run.
const TAG: &str = "BULBS_RUN";

/// Another program: a command line that is split as a shell would split it, and run without one.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) line: String,
    words: Vec<String>,
}

/// A program that ended by itself.
pub(crate) struct Finished {
    pub status: ExitStatus,
    pub output: Vec<u8>,
    errors: Vec<u8>,
    /// Whether it left more than white space of its input.
    pub left_input: bool,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Abort {
    #[error("it could not be run: {0}")]
    Start(#[from] io::Error),
    #[error("it wrote more than {0} bytes")]
    Flood(usize),
    #[error("it ended, but something that it started kept its pipes open")]
    Lingering,
    #[error(transparent)]
    Stopped(#[from] Stop),
}

enum Event {
    Ended(io::Result<ExitStatus>),
    Output(Vec<u8>),
    Errors(Vec<u8>),
    LeftInput(bool),
}

impl Program {
    /// A program from its command line.
    ///
    /// # Errors
    ///
    /// If the line is empty or has an unclosed quote.
    pub fn parse(line: &str) -> Result<Self, Error> {
        match shlex::split(line) {
            Some(words) if !words.is_empty() => Ok(Self { line: line.to_owned(), words }),
            Some(_) => Err(Error::usage("the command is empty")),
            None => Err(Error::usage(format!("the command {} has an unclosed quote", quoted(line)))),
        }
    }

    /// Tells a mistyped command from a program that fails.
    ///
    /// # Errors
    ///
    /// If there is no such program.
    pub fn require_found(&self) -> Result<(), Error> {
        let name = Path::new(&self.words[0]);
        let exists = |path: &Path| path.is_file() || path.with_extension(std::env::consts::EXE_EXTENSION).is_file();
        let is_on_path = || {
            std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
                .any(|folder| exists(&folder.join(name)))
        };
        if if name.components().count() > 1 { exists(name) } else { is_on_path() } {
            return Ok(());
        }
        let hint = if exists(name) { "; for the file in this folder, put `./` in front" } else { "" };
        Err(Error::usage(format!("the program `{}` was not found{hint}", printable(&self.words[0]))))
    }

    /// Runs the program on `input`, with `argument` after its own.
    pub(crate) fn run(
        &self,
        argument: Option<&OsStr>,
        input: Vec<u8>,
        max_output: usize,
        budget: &Budget,
    ) -> Result<Finished, Abort> {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let tag = format!("{}.{}.", std::process::id(), RUNS.fetch_add(1, Relaxed));
        let (unread, mut feed) = io::pipe()?;
        let mut child = self.spawn(argument, unread.try_clone()?.into(), &tag)?;
        let mut family = Family { group: child.id(), tag: tag.into(), is_gone: false };
        let (events, inbox) = mpsc::channel();
        thread::spawn(move || feed.write_all(&input));
        if let (Some(output), Some(mut errors)) = (child.stdout.take(), child.stderr.take()) {
            report(&events, move || Event::Output(head(output, max_output as u64 + 1)));
            report(&events, move || {
                let kept = head(&mut errors, ERROR_TEXT_KEPT);
                let _ = io::copy(&mut errors, &mut io::sink());
                Event::Errors(kept)
            });
        }
        let ended = events.clone();
        report(&events, move || {
            let _ = ended.send(Event::Ended(child.wait()));
            // Our own end of the pipe now gives what the program did not read, and frees the feeder.
            Event::LeftInput(!head(unread, u64::MAX).trim_ascii().is_empty())
        });
        drop(events);

        let mut finished =
            Finished { status: ExitStatus::default(), output: Vec::new(), errors: Vec::new(), left_input: false };
        let mut ended_at = None::<Instant>;
        loop {
            match inbox.recv_timeout(POLL) {
                Ok(Event::Ended(status)) => {
                    finished.status = status?;
                    ended_at = Some(Instant::now());
                    family.kill_group();
                }
                Ok(Event::Output(output)) if output.len() > max_output => return Err(Abort::Flood(max_output)),
                Ok(Event::Output(output)) => finished.output = output,
                Ok(Event::Errors(errors)) => finished.errors = errors,
                Ok(Event::LeftInput(left)) => finished.left_input = left,
                Err(RecvTimeoutError::Disconnected) => return Ok(finished),
                Err(RecvTimeoutError::Timeout) => match ended_at {
                    None => budget.check()?,
                    Some(at) if at.elapsed() > LINGER => return Err(Abort::Lingering),
                    Some(_) => family.kill_strays(),
                },
            }
        }
    }

    fn spawn(&self, argument: Option<&OsStr>, input: Stdio, tag: &str) -> io::Result<Child> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).args(argument).env(TAG, tag);
        command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn()
    }
}

impl Finished {
    /// How it ended, with the first thing that it said on standard error.
    pub fn describe(&self) -> String {
        let errors = String::from_utf8_lossy(&self.errors);
        match errors.lines().map(str::trim).find(|line| !line.is_empty()) {
            Some(line) => format!("{} ({})", self.status, printable(&line.chars().take(200).collect::<String>())),
            None => self.status.to_string(),
        }
    }
}

fn report(events: &Sender<Event>, watch: impl FnOnce() -> Event + Send + 'static) {
    let events = events.clone();
    thread::spawn(move || events.send(watch()).is_ok());
}

/// The first bytes of a stream. A broken pipe simply ends it.
fn head(stream: impl Read, limit: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = stream.take(limit).read_to_end(&mut bytes);
    bytes
}

/// A program and all that it started. Dropping it kills them.
struct Family {
    group: u32,
    #[cfg_attr(not(target_os = "linux"), expect(unused, reason = "only Linux shows the tags of other processes"))]
    tag: std::ffi::OsString,
    is_gone: bool,
}

#[cfg(unix)]
impl Family {
    fn kill_group(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        if !std::mem::replace(&mut self.is_gone, true) {
            let _ = Pid::from_raw(self.group as i32).map(|group| kill_process_group(group, Signal::KILL));
        }
    }

    /// Finds, by the tag that they inherited, processes that have left the group. Only Linux shows those.
    fn kill_strays(&self) {
        #[cfg(target_os = "linux")]
        for process in procfs::process::all_processes().into_iter().flatten().flatten() {
            // Ids are handed out in rising order until they wrap, so older processes can be skipped.
            let may_be_ours = !(1..=20_000).contains(&(i64::from(self.group) - i64::from(process.pid)));
            let has_tag = || process.environ().is_ok_and(|variables| variables.get(OsStr::new(TAG)) == Some(&self.tag));
            if may_be_ours && has_tag() {
                use rustix::process::{Pid, Signal, kill_process};
                let _ = Pid::from_raw(process.pid).map(|stray| kill_process(stray, Signal::KILL));
            }
        }
    }
}

#[cfg(not(unix))]
impl Family {
    fn kill_group(&mut self) {
        if !std::mem::replace(&mut self.is_gone, true) {
            let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &self.group.to_string()]).output();
        }
    }

    fn kill_strays(&self) {}
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill_group();
        self.kill_strays();
    }
}
