//! Cuts the puzzles of all inputs into numbered jobs for a batch.

use std::sync::atomic::Ordering::Relaxed;

use bulbs::Reader;
use bulbs::formats::results::Shard;
use bulbs::formats::{Hints, Piece};

use super::source::Source;
use crate::cli::output::console::{CONSOLE, Output};

/// A job ends after this much text, so that large puzzles do not pile up in it.
const MOST_BYTES_IN_A_JOB: u64 = 1 << 16;

/// Consecutive puzzles of one source.
#[derive(Default)]
pub(super) struct Job {
    pub number: u64,
    /// The index of its source.
    pub source: usize,
    /// Whether the puzzles are the boards of one judge's file, which stay together.
    pub is_one_file: bool,
    pub puzzles: Piece,
    /// The place of each of them.
    pub places: Vec<Place>,
}

/// As in [`Item`](super::item::Item).
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub index: u64,
    pub ordinal: u64,
}

pub(super) struct Feed<'a> {
    sources: &'a [Source],
    hints: Hints,
    shard: Option<Shard>,
    /// Whether the boards of a judge's file make one job.
    keeps_files: bool,
    /// The index of the source being read, and its reader once it is open.
    current: usize,
    reader: Option<Reader<'static>>,
    /// The place of the next puzzle.
    next: Place,
    jobs: u64,
    /// The bytes of the sources before the current one, and of all, where that is known.
    finished_bytes: u64,
    total_bytes: Option<u64>,
}

impl<'a> Feed<'a> {
    pub fn new(
        sources: &'a [Source],
        hints: Hints,
        shard: Option<Shard>,
        keeps_files: bool,
    ) -> Self {
        Self {
            sources,
            hints,
            shard,
            keeps_files,
            current: 0,
            reader: None,
            next: Place {
                index: 1,
                ordinal: 0,
            },
            jobs: 0,
            finished_bytes: 0,
            total_bytes: sources.iter().map(Source::len).sum(),
        }
    }

    /// Fills a job with up to `wanted` puzzles. Returns false at the end of the input.
    pub fn fill(&mut self, job: &mut Job, wanted: usize) -> bool {
        job.puzzles.clear();
        job.places.clear();
        while job.places.is_empty() {
            if self.current == self.sources.len() || CONSOLE.is_stopping() {
                return false;
            }
            self.fill_from_current(job, wanted);
        }
        job.number = self.jobs;
        self.jobs += 1;
        true
    }

    fn fill_from_current(&mut self, job: &mut Job, wanted: usize) {
        let source = &self.sources[self.current];
        job.source = self.current;
        job.is_one_file = false;
        let opened = match self.reader.take() {
            Some(reader) => Ok(reader),
            None => source.reader(self.hints),
        };
        let mut reader = match opened {
            Ok(reader) => reader,
            Err(error) => {
                // Every shard reports it, and it takes no ordinal from the puzzles.
                job.puzzles.push_error(error);
                job.places.push(self.next);
                self.go_to_next_source();
                return;
            }
        };

        let has_more = self.take_puzzles(&mut reader, job, wanted);
        self.show_progress(&reader);
        if has_more {
            self.reader = Some(reader);
            return;
        }
        let mut output = Output::default();
        source.remark_on_skipped(&reader, &mut output);
        output.flush();
        self.finished_bytes += reader.bytes_read();
        self.go_to_next_source();
    }

    /// Returns false if the reader has ended. It never waits for input with a puzzle in hand.
    fn take_puzzles(&mut self, reader: &mut Reader, job: &mut Job, wanted: usize) -> bool {
        let start = reader.bytes_read();
        while reader.read_into(&mut job.puzzles) {
            job.is_one_file |= self.keeps_files && reader.is_in_judge_boards();
            if self.is_in_shard(self.next) {
                job.places.push(self.next);
            } else {
                job.puzzles.drop_last();
            }
            self.next.index += 1;
            self.next.ordinal += 1;

            let bytes = reader.bytes_read() - start;
            let is_full = job.places.len() == wanted || bytes > MOST_BYTES_IN_A_JOB;
            if !job.is_one_file && (is_full || reader.may_block()) {
                return true;
            }
        }
        false
    }

    fn is_in_shard(&self, place: Place) -> bool {
        self.shard
            .is_none_or(|shard| place.ordinal % shard.of == shard.index - 1)
    }

    fn go_to_next_source(&mut self) {
        self.current += 1;
        self.next.index = 1;
    }

    fn show_progress(&self, reader: &Reader) {
        let read = self.finished_bytes + reader.bytes_read();
        let total = self.total_bytes.unwrap_or(0);
        let permille = (read * 1000).checked_div(total).unwrap_or(0).min(1000);
        CONSOLE.batch_permille.store(permille as u32, Relaxed);
    }
}
