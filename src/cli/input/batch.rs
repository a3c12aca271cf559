//! Streams the puzzles of all inputs through a task, on several threads, with results in input
//! order.
//!
//! Each thread takes a job of consecutive puzzles, and hands in their output under the job's
//! number. Jobs grow while puzzles are quick and shrink to one when they are slow, so that neither
//! the locks nor an uneven share matter. Memory stays bounded, since a thread waits when too much
//! is held back.
//!
//! Once the command is stopping no job is taken, and only the last is cut short. The others run
//! through their cancelled work, since a gap would put every later answer in the place of another
//! puzzle.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

use std::time::Duration;

use super::source::{Item, Source};
use crate::cli::console::{CONSOLE, Output, located};
use crate::cli::exit::Exit;

use super::feed::{Feed, Job};
use crate::cli::lock;
use crate::cli::options::Common;
use bulbs::Error;
use bulbs::Workspace;
use bulbs::base::platform::on_threads;
use bulbs::formats::results::{self, Envelope, Shard, VERSION};
use bulbs::formats::{Entry, Hints};
use std::time::Instant;

const JOB_TIME: Duration = Duration::from_millis(1);
const MOST_PUZZLES_IN_A_JOB: usize = 1024;

const MOST_BYTES_HELD_BACK: usize = 8 << 20;

pub(in crate::cli) struct Batch<'a> {
    common: &'a Common,
    sources: Vec<Source>,
    /// Leaves out the puzzles of other shards.
    pub shard: Option<Shard>,
    pub threads: usize,
    hints: Hints,
}

impl<'a> Batch<'a> {
    pub fn new(inputs: &[OsString], common: &'a Common) -> anyhow::Result<Self> {
        Ok(Self {
            common,
            sources: Source::all(inputs)?,
            shard: None,
            threads: common.threads(),
            hints: common.hints(),
        })
    }

    /// Says whether the task uses the bulbs and dots of the input. By default it does not.
    pub fn using_marks(mut self, uses_marks: bool) -> Self {
        self.hints.ignores_marks = !uses_marks;
        self
    }

    /// Runs `task` on each puzzle. An error is reported for its puzzle, and the others are still
    /// done.
    pub fn run(
        &self,
        task: impl Fn(Item, &mut Workspace, &mut Output) -> Result<(), Error> + Sync,
    ) -> Exit {
        self.run_files(false, |items, workspace, output| {
            task(items[0], workspace, output)
        })
    }

    /// As [`Batch::run`]. With `keeps_files`, the boards of a judge's file come to `task` together.
    pub fn run_files(
        &self,
        keeps_files: bool,
        task: impl Fn(&[Item], &mut Workspace, &mut Output) -> Result<(), Error> + Sync,
    ) -> Exit {
        let feed = Feed::new(&self.sources, self.hints, self.shard, keeps_files);
        let run = Run {
            batch: self,
            task,
            feed: Mutex::new(feed),
            sink: Mutex::default(),
            has_room: Condvar::new(),
            working: AtomicUsize::new(0),
        };
        on_threads(self.threads, || run.work());
        lock(&run.sink).exit
    }
}

#[derive(Default)]
struct Sink {
    /// The number of the job whose output comes next.
    next: u64,
    held_back: BTreeMap<u64, Output>,
    held_bytes: usize,
    /// What stands between the output of two jobs.
    seam: Output,
    jobs_taken: u64,
    jobs_in_hand: usize,
    exit: Exit,
}

struct Run<'a, T> {
    batch: &'a Batch<'a>,
    task: T,
    feed: Mutex<Feed<'a>>,
    sink: Mutex<Sink>,
    has_room: Condvar,
    /// The threads that are busy with a job.
    working: AtomicUsize,
}

impl<T: Fn(&[Item], &mut Workspace, &mut Output) -> Result<(), Error> + Sync> Run<'_, T> {
    fn work(&self) {
        let (mut job, mut workspace, mut output) = Default::default();
        let mut entry = Entry::unfilled();
        let mut wanted = 1;
        while self.take_job(&mut job, wanted) {
            let start = Instant::now();
            self.work_on(&mut job, &mut entry, &mut workspace, &mut output);
            wanted = match start.elapsed().div_duration_f64(JOB_TIME) {
                ..1.0 => (2 * wanted).min(MOST_PUZZLES_IN_A_JOB),
                overrun => ((wanted as f64 / overrun) as usize).max(1),
            };
            self.hand_in(job.number, &mut output);
        }
    }

    fn take_job(&self, job: &mut Job, wanted: usize) -> bool {
        let mut feed = lock(&self.feed);
        if !feed.fill(job, wanted) {
            return false;
        }
        let mut sink = lock(&self.sink);
        if CONSOLE.is_stopping() {
            return false;
        }
        sink.jobs_taken += 1;
        sink.jobs_in_hand += 1;
        CONSOLE.set_idle(false);
        true
    }

    fn work_on(
        &self,
        job: &mut Job,
        entry: &mut Entry,
        workspace: &mut Workspace,
        output: &mut Output,
    ) {
        let source = self.batch.sources[job.source].name.as_str();
        let mut done = 0;
        let mut kept = Vec::new();
        self.working.fetch_add(1, Relaxed);
        let is_cut_short =
            || CONSOLE.is_stopping() && lock(&self.sink).jobs_taken == job.number + 1;
        for (record, index, ordinal) in job.records.drain(..).take_while(|_| !is_cut_short()) {
            done += 1;
            if let Err(error) = record.parse(&job.text, entry) {
                self.report(&error, source, index, output);
                continue;
            }
            entry
                .warnings
                .iter()
                .for_each(|warning| output.remark("warning", located(source, warning)));
            if job.is_one_file {
                kept.push((entry.clone(), index, ordinal));
            } else {
                self.perform(
                    &[Item {
                        source,
                        index,
                        ordinal,
                        entry,
                        threads: self.free_threads(),
                    }],
                    workspace,
                    output,
                );
            }
        }
        if !kept.is_empty() {
            let items: Vec<_> = kept
                .iter()
                .map(|&(ref entry, index, ordinal)| Item {
                    source,
                    index,
                    ordinal,
                    entry,
                    threads: self.free_threads(),
                })
                .collect();
            self.perform(&items, workspace, output);
        }
        self.working.fetch_sub(1, Relaxed);
        CONSOLE.puzzles_done.fetch_add(done, Relaxed);
    }

    fn free_threads(&self) -> usize {
        1 + self.batch.threads - self.working.load(Relaxed)
    }

    fn perform(&self, items: &[Item], workspace: &mut Workspace, output: &mut Output) {
        workspace.spare_threads = self.batch.threads - self.working.load(Relaxed);
        if let Err(error) = (self.task)(items, workspace, output) {
            items.iter().for_each(|item| {
                self.report(
                    &error.clone().or_line(item.entry.line),
                    item.source,
                    item.index,
                    output,
                )
            });
        }
    }

    fn report(&self, error: &Error, source: &str, index: u64, output: &mut Output) {
        output.remark("error", located(source, error));
        output.raise(error.into());
        if self.batch.common.json {
            let source = results::Source {
                name: source.to_owned(),
                index,
                line: error.line().map(|line| line as u64),
            };
            let (error, shard) = (Some(error.cause().to_owned()), self.batch.shard);
            output.json(&Envelope {
                version: VERSION,
                source: Some(source),
                error,
                shard,
            });
        }
    }

    fn hand_in(&self, number: u64, output: &mut Output) {
        let mut sink = lock(&self.sink);
        if number == sink.next {
            sink.print(output);
            while let Some(mut later) = {
                let next = sink.next;
                sink.held_back.remove(&next)
            } {
                sink.held_bytes -= later.len();
                sink.print(&mut later);
            }
            self.has_room.notify_all();
        } else {
            sink.held_bytes += output.len();
            sink.held_back.insert(number, std::mem::take(output));
        }
        sink.jobs_in_hand -= 1;
        if sink.jobs_in_hand == 0 {
            CONSOLE.set_idle(true);
        }
        drop(
            self.has_room
                .wait_while(sink, |sink| sink.held_bytes > MOST_BYTES_HELD_BACK)
                .unwrap_or_else(PoisonError::into_inner),
        );
    }
}

impl Sink {
    fn print(&mut self, output: &mut Output) {
        if let Some(size) = output.first_grid.take() {
            self.seam.start_grid(size);
            self.seam.flush();
            self.seam.last_grid = output.last_grid.take();
        }
        self.exit = self.exit.max(output.flush());
        self.next += 1;
    }
}
