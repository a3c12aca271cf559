//! Runs an outside program so that it can neither stall us nor outlive the run.
//!
//! The program gets a process group of its own, which is killed when the run ends, however it ends.
//! Each pipe has a thread, and no thread is waited for without a limit.

use std::ffi::OsStr;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use super::family::{Family, TAG};
use super::{launch, stderr};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::finding::Stop;
use crate::base::platform::lock;
use crate::base::text::{printable, quoted};

const POLL: Duration = Duration::from_millis(10);
/// How long the pipes may stay open once the program has ended.
const LINGER: Duration = Duration::from_secs(2);
/// How long a killed program gets to hand in what it had written.
const LAST_WORDS: Duration = Duration::from_millis(100);

/// Another program: a command line that is split as a shell would split it, and run without one.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) line: String,
    /// What results call it.
    pub(crate) label: String,
    pub(crate) speaks_json: bool,
    words: Vec<String>,
    /// Why the latest run did not start. Clones share it.
    start_failure: Arc<Mutex<Option<String>>>,
}

/// What a run left behind.
#[derive(Default)]
pub(crate) struct Finished {
    pub status: ExitStatus,
    pub output: Vec<u8>,
    /// Standard error, without its middle if it is long.
    pub errors: Vec<u8>,
    pub cpu_time: Duration,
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
    Ended(io::Result<ResUse>),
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
        match split(line, cfg!(windows)) {
            Some(words) if !words.is_empty() => Ok(Self {
                line: line.to_owned(),
                label: line.to_owned(),
                speaks_json: false,
                words,
                start_failure: Arc::default(),
            }),
            Some(_) => Err(Error::usage("the command is empty")),
            None => Err(Error::usage(format!(
                "the command {} has an unclosed quote",
                quoted(line)
            ))),
        }
    }

    /// As [`Program::parse`], but `NAME=COMMAND` also gives a short name, unless its first word is
    /// a program.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn parse_named(line: &str) -> Result<Self, Error> {
        let is_name = |name: &str| {
            !name.is_empty()
                && name
                    .chars()
                    .all(|c| c.is_alphanumeric() || "-_.".contains(c))
        };
        let whole = Self::parse(line)?;
        match line
            .split_once('=')
            .filter(|(name, _)| is_name(name) && whole.require_found().is_err())
        {
            Some((name, command)) => Ok(Self {
                label: name.to_owned(),
                ..Self::parse(command)?
            }),
            None => Ok(whole),
        }
    }

    /// As a contender, it gets a puzzle as JSON and prints its solutions as JSON, in place of the
    /// judge's formats.
    #[must_use]
    pub fn speaking_json(self) -> Self {
        Self {
            speaks_json: true,
            ..self
        }
    }

    /// What results call it: its short name, or else its command line.
    pub fn name(&self) -> &str {
        &self.label
    }

    /// Its command line, as it was given.
    pub fn command(&self) -> &str {
        &self.line
    }

    /// Whether it reads and prints JSON; see [`Program::speaking_json`].
    pub fn speaks_json(&self) -> bool {
        self.speaks_json
    }

    /// The text that [`Program::parse_named`] reads back: `NAME=COMMAND`, or the command alone.
    pub fn spelling(&self) -> String {
        if self.label == self.line {
            self.line.clone()
        } else {
            format!("{}={}", self.label, self.line)
        }
    }

    /// Tells a mistyped command from a program that fails.
    ///
    /// # Errors
    ///
    /// If there is no such program, or if it cannot start: it is a folder, say, or is not
    /// executable.
    pub fn require_found(&self) -> Result<(), Error> {
        launch::obstacle(&self.words[0]).map_or(Ok(()), |obstacle| Err(self.refusal(&obstacle)))
    }

    /// Fails if the latest run did not start. That says nothing of the program's answers, so it is
    /// never a result.
    pub(crate) fn require_started(&self) -> Result<(), Error> {
        let Some(cause) = lock(&self.start_failure).clone() else {
            return Ok(());
        };
        self.require_found()
            .and(Err(self.refusal(&format!("could not be started: {cause}"))))
    }

    /// The name of the program's file, without its folder.
    pub(crate) fn file_name(&self) -> &str {
        self.words[0]
            .rsplit(std::path::is_separator)
            .next()
            .unwrap_or_default()
    }

    /// The same program, with one more argument of its own.
    pub(crate) fn with_argument(&self, argument: &str) -> Self {
        let mut program = self.clone();
        program.words.push(argument.to_owned());
        program
    }

    fn refusal(&self, obstacle: &str) -> Error {
        Error::usage(printable(&format!(
            "the program `{}` {obstacle}",
            self.words[0]
        )))
    }

    /// Runs the program on `input`, with `argument` after its own, until it ends by itself.
    pub(crate) fn run(
        &self,
        argument: Option<&OsStr>,
        input: Vec<u8>,
        max_output: usize,
        budget: &Budget,
    ) -> Result<Finished, Abort> {
        let (finished, abort) = self.watch(argument, input, max_output, budget);
        abort.map_or(Ok(finished), Err)
    }

    /// As [`Program::run`], but a run that is cut short still gives its output and its CPU time.
    pub(crate) fn watch(
        &self,
        argument: Option<&OsStr>,
        input: Vec<u8>,
        max_output: usize,
        budget: &Budget,
    ) -> (Finished, Option<Abort>) {
        let started = self.start(argument, input, max_output);
        *lock(&self.start_failure) = started.as_ref().err().map(io::Error::to_string);
        let mut finished = Finished::default();
        let (mut family, inbox) = match started {
            Ok(started) => started,
            Err(error) => return (finished, Some(error.into())),
        };
        let abort = finished
            .follow(&mut family, &inbox, max_output, budget)
            .err();
        if abort.is_some() {
            finished.cpu_time = finished.cpu_time.max(family.cpu_time());
            drop(family);
            while let Ok(event) = inbox.recv_timeout(LAST_WORDS) {
                let _ = finished.note(event);
            }
        }
        budget.charge_cpu(finished.cpu_time);
        (finished, abort)
    }

    fn start(
        &self,
        argument: Option<&OsStr>,
        input: Vec<u8>,
        max_output: usize,
    ) -> io::Result<(Family, Receiver<Event>)> {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let tag = format!("{}.{}.", std::process::id(), RUNS.fetch_add(1, Relaxed));
        let (unread, mut feed) = io::pipe()?;
        let mut child = self.spawn(argument, unread.try_clone()?.into(), &tag)?;
        let family = Family::new(&child, tag);
        let (events, inbox) = mpsc::channel();
        thread::spawn(move || feed.write_all(&input));
        if let (Some(output), Some(errors)) = (child.stdout.take(), child.stderr.take()) {
            report(&events, move || {
                Event::Output(head(output, max_output as u64 + 1))
            });
            report(&events, move || Event::Errors(stderr::ends(errors)));
        }
        let ended = events.clone();
        report(&events, move || {
            let _ = ended.send(Event::Ended(child.wait4()));
            // Our own end of the pipe now gives what the program did not read, and frees the
            // feeder.
            Event::LeftInput(!head(unread, u64::MAX).trim_ascii().is_empty())
        });
        Ok((family, inbox))
    }

    fn spawn(&self, argument: Option<&OsStr>, input: Stdio, tag: &str) -> io::Result<Child> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).args(argument).env(TAG, tag);
        command
            .stdin(input)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn()
    }
}

impl Finished {
    /// How it ended, with the telling line of its standard error.
    pub fn describe(&self) -> String {
        match stderr::telling_line(&String::from_utf8_lossy(&self.errors)) {
            Some(line) => format!(
                "{} ({})",
                self.status,
                printable(&line.chars().take(200).collect::<String>())
            ),
            None => self.status.to_string(),
        }
    }

    fn follow(
        &mut self,
        family: &mut Family,
        inbox: &Receiver<Event>,
        max_output: usize,
        budget: &Budget,
    ) -> Result<(), Abort> {
        let mut ended_at = None::<Instant>;
        loop {
            match inbox.recv_timeout(POLL) {
                Ok(event) => {
                    if matches!(event, Event::Ended(_)) {
                        ended_at = Some(Instant::now());
                        family.kill_group();
                    }
                    self.note(event)?;
                    if self.output.len() > max_output {
                        return Err(Abort::Flood(max_output));
                    }
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Err(RecvTimeoutError::Timeout) => match ended_at.map(|at| at.elapsed()) {
                    None => budget.check()?,
                    Some(late)
                        if late > LINGER || late > LAST_WORDS && budget.check_clock().is_err() =>
                    {
                        return Err(if budget.check_clock() == Err(Stop::Interrupted) {
                            Stop::Interrupted.into()
                        } else {
                            Abort::Lingering
                        });
                    }
                    Some(_) => family.kill_strays(),
                },
            }
        }
    }

    fn note(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Ended(ended) => {
                let ResUse { status, rusage } = ended?;
                (self.status, self.cpu_time) =
                    (status, self.cpu_time.max(rusage.utime + rusage.stime));
            }
            Event::Output(output) => self.output = output,
            Event::Errors(errors) => self.errors = errors,
            Event::LeftInput(left) => self.left_input = left,
        }
        Ok(())
    }
}

/// Windows has its own rules, by which a backslash is part of a path.
fn split(line: &str, is_windows: bool) -> Option<Vec<String>> {
    if is_windows {
        Some(winsplit::split(line))
    } else {
        shlex::split(line)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_command_keeps_its_backslashes() {
        let words = split(r#""C:\Program Files\py.exe" .\mine\solve.py"#, true).unwrap();
        assert_eq!(words, [r"C:\Program Files\py.exe", r".\mine\solve.py"]);
    }
}
