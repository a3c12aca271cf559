//! Streams the puzzles of all inputs through a task, on several threads, with results in input
//! order.
//!
//! Each thread takes a job of consecutive puzzles, and hands in their output under the job's
//! number. Jobs grow while puzzles are quick and shrink to one when they are slow, so that neither
//! the locks nor an uneven share matter.
//!
//! Once the command is stopping no job is taken, and only the last is cut short. The others run
//! through their cancelled work, since a gap would put every later answer in the place of another
//! puzzle.

use std::ffi::OsString;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use bulbs::formats::Hints;
use bulbs::formats::results::{self, Envelope, Shard};
use bulbs::{Entry, Error, Workspace};

use super::feed::{Feed, Job, Place};
use super::item::Item;
use super::sink::Sink;
use super::source::Source;
use crate::cli::exit::{Exit, exit_on_panic};
use crate::cli::flags::common::Common;
use crate::cli::lock;
use crate::cli::output::console::{CONSOLE, Output, located};

/// Long enough to make the locks cheap, and short enough to share the work evenly.
const JOB_TIME: Duration = Duration::from_millis(1);
const MOST_PUZZLES_IN_A_JOB: usize = 1024;
/// The searches recurse, and a new thread has less stack than the main one.
const STACK_BYTES: usize = 16 << 20;

type Task<'a> = dyn Fn(&[Item], &mut Workspace, &mut Output) -> Result<(), Error> + Sync + 'a;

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
            task: &task,
            feed: Mutex::new(feed),
            sink: Sink::default(),
            working: AtomicUsize::new(0),
        };
        run.work_on_all_threads();
        run.sink.exit()
    }
}

/// What the threads of a running batch share.
struct Run<'a> {
    batch: &'a Batch<'a>,
    task: &'a Task<'a>,
    feed: Mutex<Feed<'a>>,
    sink: Sink,
    /// The threads that are busy with a job.
    working: AtomicUsize,
}

impl Run<'_> {
    fn work_on_all_threads(&self) {
        if self.batch.threads == 1 {
            self.work();
            return;
        }
        thread::scope(|scope| {
            for _ in 0..self.batch.threads {
                thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, || exit_on_panic(|| self.work()))
                    .expect("the system starts a thread");
            }
        });
    }

    fn work(&self) {
        let mut job = Job::default();
        let mut workspace = Workspace::default();
        let mut output = Output::default();
        let mut wanted = 1;
        while self.take_job(&mut job, wanted) {
            let start = Instant::now();
            self.working.fetch_add(1, Relaxed);
            self.work_on(&mut job, &mut workspace, &mut output);
            self.working.fetch_sub(1, Relaxed);
            wanted = next_job_size(wanted, start.elapsed());
            self.sink.hand_in(job.number, &mut output);
        }
    }

    /// The feed stays locked until the sink knows of the job, so jobs start in their order.
    fn take_job(&self, job: &mut Job, wanted: usize) -> bool {
        let mut feed = lock(&self.feed);
        feed.fill(job, wanted) && self.sink.start_job()
    }

    fn work_on(&self, job: &mut Job, workspace: &mut Workspace, output: &mut Output) {
        let source = self.batch.sources[job.source].name.as_str();
        let mut done = 0;
        let mut whole_file = Vec::new();
        for &place in &job.places {
            if CONSOLE.is_stopping() && self.sink.is_last(job.number) {
                break;
            }
            done += 1;
            let entry = match job.puzzles.next_entry() {
                Some(Ok(entry)) => entry,
                Some(Err(error)) => {
                    self.report(&error, source, place.index, output);
                    continue;
                }
                None => unreachable!("a job has a puzzle for each place"),
            };
            for warning in entry.warnings() {
                output.remark("warning", located(source, warning));
            }
            if job.is_one_file {
                whole_file.push((place, entry.clone()));
            } else {
                self.perform(&[self.item(source, place, entry)], workspace, output);
            }
        }
        if !whole_file.is_empty() {
            let items: Vec<_> = whole_file
                .iter()
                .map(|(place, entry)| self.item(source, *place, entry))
                .collect();
            self.perform(&items, workspace, output);
        }
        CONSOLE.puzzles_done.fetch_add(done, Relaxed);
    }

    fn item<'i>(&self, source: &'i str, place: Place, entry: &'i Entry) -> Item<'i> {
        let idle = self.batch.threads - self.working.load(Relaxed);
        Item {
            source,
            index: place.index,
            ordinal: place.ordinal,
            entry,
            threads: 1 + idle,
        }
    }

    fn perform(&self, items: &[Item], workspace: &mut Workspace, output: &mut Output) {
        let Err(error) = (self.task)(items, workspace, output) else {
            return;
        };
        for item in items {
            let error = error.clone().or_line(item.entry.line());
            self.report(&error, item.source, item.index, output);
        }
    }

    fn report(&self, error: &Error, source: &str, index: u64, output: &mut Output) {
        output.remark("error", located(source, error));
        output.raise(error.into());
        if !self.batch.common.json {
            return;
        }
        let source = results::Source {
            name: source.to_owned(),
            index,
            line: error.line().map(|line| line as u64),
        };
        output.json(&Envelope::of_error(source, error.cause(), self.batch.shard));
    }
}

/// Doubles a job that was quick, and cuts one that was slow to what would have taken [`JOB_TIME`].
fn next_job_size(puzzles: usize, took: Duration) -> usize {
    if took < JOB_TIME {
        return (2 * puzzles).min(MOST_PUZZLES_IN_A_JOB);
    }
    let overrun = took.div_duration_f64(JOB_TIME);
    ((puzzles as f64 / overrun) as usize).max(1)
}
