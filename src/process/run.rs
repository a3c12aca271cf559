//! Runs an outside program so that it can neither stall us nor outlive the run.
//!
//! The program gets a process group of its own, which is killed when the run ends, however it ends.
//! Each pipe has a thread, which sends what it finds as an event. No event is waited for without a
//! limit, and the run is over when all those threads are.

use std::io::{self, PipeReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use wait4::{ResUse, Wait4};

use super::family::Family;
use super::stderr;
use super::usage::{Allowance, Excess, Usage};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::text::printable;

/// How long an event is waited for before the budget is polled.
const PATIENCE: Duration = Duration::from_millis(10);
/// The first look at what a program uses comes this soon, so that a short run is seen at all. The
/// pauses then double.
const FIRST_LOOK: Duration = Duration::from_millis(1);
const LONGEST_BETWEEN_LOOKS: Duration = Duration::from_millis(40);
/// How long the pipes may stay open once the program has ended.
const LINGER: Duration = Duration::from_secs(2);
/// How long a killed program gets to hand in what it had written.
const LAST_WORDS: Duration = Duration::from_millis(100);
/// How many characters of a program's own error a message shows.
const ERROR_SHOWN: usize = 200;

/// What a run left behind.
#[derive(Default)]
pub(crate) struct Finished {
    pub status: ExitStatus,
    pub output: Vec<u8>,
    /// Standard error, without its middle if it is long.
    pub errors: Vec<u8>,
    pub cpu_time: Duration,
    /// Its highest resident size, in bytes.
    pub peak_memory: u64,
    /// Whether it left more than white space of its input.
    pub left_input: bool,
}

impl Finished {
    /// How it ended, with the telling line of its standard error.
    pub fn describe(&self) -> String {
        let Some(line) = stderr::telling_line(&String::from_utf8_lossy(&self.errors)) else {
            return self.status.to_string();
        };
        let shown: String = line.chars().take(ERROR_SHOWN).collect();
        format!("{} ({})", self.status, printable(&shown))
    }

    fn note(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Ended(ended) => {
                let ResUse { status, rusage } = ended?;
                self.status = status;
                let is_its_own = rusage.maxrss > Family::inherited_peak();
                self.note_usage(Usage {
                    cpu_time: rusage.utime + rusage.stime,
                    peak_memory: if is_its_own { rusage.maxrss } else { 0 },
                    is_running: false,
                });
            }
            Event::Output(output) => self.output = output,
            Event::Errors(errors) => self.errors = errors,
            Event::LeftInput(left) => self.left_input = left,
        }
        Ok(())
    }

    /// Each way to measure it may miss some, so the largest figure counts.
    fn note_usage(&mut self, usage: Usage) {
        self.cpu_time = self.cpu_time.max(usage.cpu_time);
        self.peak_memory = self.peak_memory.max(usage.peak_memory);
    }
}

/// Why a run was cut short.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Abort {
    #[error("it could not be run: {0}")]
    Start(#[from] io::Error),
    #[error("it wrote more than {0} bytes")]
    Flood(usize),
    #[error("it ended, but something that it started kept its pipes open")]
    Lingering,
    #[error("it passed a limit")]
    Exceeded(Excess),
    #[error(transparent)]
    Stopped(#[from] Stop),
}

enum Event {
    Ended(io::Result<ResUse>),
    Output(Vec<u8>),
    Errors(Vec<u8>),
    LeftInput(bool),
}

/// A program that has started.
pub(super) struct Run {
    family: Family,
    events: Receiver<Event>,
    max_output: usize,
    finished: Finished,
    start: Instant,
}

impl Run {
    pub fn start(mut command: Command, input: Vec<u8>, max_output: usize) -> io::Result<Self> {
        let (unread, mut feed) = io::pipe()?;
        command
            .stdin(unread.try_clone()?)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let (mut child, family) = Family::found(command)?;
        let output = child.stdout.take().expect("it was piped");
        let errors = child.stderr.take().expect("it was piped");

        let (sender, events) = mpsc::channel();
        thread::spawn(move || feed.write_all(&input));
        // One byte more shows a flood.
        let limit = max_output as u64 + 1;
        send_from_thread(&sender, move || Event::Output(head(output, limit)));
        send_from_thread(&sender, move || Event::Errors(stderr::ends(errors)));
        thread::spawn(move || wait_for_end(child, unread, &sender));
        Ok(Self {
            family,
            events,
            max_output,
            finished: Finished::default(),
            start: Instant::now(),
        })
    }

    /// Waits for the end of the run. One that is cut short still gives its output and CPU time.
    pub fn finish(mut self, allowance: Allowance, budget: &Budget) -> (Finished, Option<Abort>) {
        if let Err(abort) = self.follow(allowance, budget) {
            return (self.kill(), Some(abort));
        }
        let usage = Usage {
            cpu_time: self.finished.cpu_time,
            peak_memory: self.finished.peak_memory,
            is_running: false,
        };
        let excess = allowance.excess(usage, Duration::ZERO);
        (self.finished, excess.map(Abort::Exceeded))
    }

    fn follow(&mut self, allowance: Allowance, budget: &Budget) -> Result<(), Abort> {
        let mut ended_at = None;
        let mut pause = if allowance.memory.is_some() {
            FIRST_LOOK
        } else {
            PATIENCE
        };
        loop {
            match self.events.recv_timeout(pause) {
                Ok(event) => {
                    if matches!(event, Event::Ended(_)) {
                        ended_at = Some(Instant::now());
                        self.family.kill_group();
                    }
                    self.finished.note(event)?;
                    if self.finished.output.len() > self.max_output {
                        return Err(Abort::Flood(self.max_output));
                    }
                }
                Err(RecvTimeoutError::Timeout) => match ended_at {
                    None if allowance.is_limited() => {
                        budget.check()?;
                        self.hold_to(allowance)?;
                        pause = (2 * pause).min(LONGEST_BETWEEN_LOOKS);
                    }
                    None => budget.check()?,
                    Some(ended_at) => self.free_pipes(ended_at.elapsed(), budget)?,
                },
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    }

    fn hold_to(&mut self, allowance: Allowance) -> Result<(), Abort> {
        let usage = self.family.usage();
        self.finished.note_usage(usage);
        match allowance.excess(usage, self.start.elapsed()) {
            Some(excess) => Err(Abort::Exceeded(excess)),
            None => Ok(()),
        }
    }

    /// The program ended so long ago, and something still holds a pipe open.
    fn free_pipes(&self, since_end: Duration, budget: &Budget) -> Result<(), Abort> {
        if since_end > LAST_WORDS {
            match budget.check_clock() {
                Err(Stop::Interrupted) => return Err(Stop::Interrupted.into()),
                Err(_) => return Err(Abort::Lingering),
                Ok(()) if since_end > LINGER => return Err(Abort::Lingering),
                Ok(()) => {}
            }
        }
        self.family.kill_strays();
        Ok(())
    }

    fn kill(mut self) -> Finished {
        // Waiting for a killed script would miss what its children have used.
        self.finished.note_usage(self.family.usage());
        drop(self.family);
        while let Ok(event) = self.events.recv_timeout(LAST_WORDS) {
            // The run has failed already, and a failure to wait for it would add nothing.
            self.finished.note(event).ok();
        }
        self.finished
    }
}

fn send_from_thread(sender: &Sender<Event>, event: impl FnOnce() -> Event + Send + 'static) {
    let sender = sender.clone();
    thread::spawn(move || send(&sender, event()));
}

fn wait_for_end(child: Child, unread: PipeReader, sender: &Sender<Event>) {
    send(sender, Event::Ended(child.wait4()));
    // Our own end of the pipe now gives what the program did not read, and frees the feeder.
    let left = head(unread, u64::MAX);
    send(sender, Event::LeftInput(!left.trim_ascii().is_empty()));
}

/// Nobody listens once the run has been cut short.
fn send(sender: &Sender<Event>, event: Event) {
    sender.send(event).ok();
}

/// The first bytes of a stream. A broken pipe simply ends it.
fn head(stream: impl Read, limit: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    stream.take(limit).read_to_end(&mut bytes).ok();
    bytes
}
