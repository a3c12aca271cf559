//! Cuts the puzzles of all inputs into numbered jobs for a batch.

use std::sync::atomic::Ordering::Relaxed;

use super::source::Source;
use crate::cli::console::{CONSOLE, Output};
use bulbs::PuzzleKind;
use bulbs::formats::results::Shard;
use bulbs::formats::{Entry, Format, Hints, Reader, Record};

const MOST_BYTES_IN_A_JOB: u64 = 1 << 16;

#[derive(Default)]
pub(in crate::cli) struct Job {
    pub number: u64,
    pub source: usize,
    /// Whether the records are the boards of one judge's file, which stay together.
    pub is_one_file: bool,
    /// Each record with its index in the source and its ordinal among all.
    pub records: Vec<(Record, u64, u64)>,
    pub text: String,
}

#[derive(Default)]
pub(in crate::cli) struct Feed<'a> {
    sources: &'a [Source],
    hints: Hints,
    shard: Option<Shard>,
    keeps_files: bool,
    /// The source being read, its reader once it is open, and the records taken from it.
    current: usize,
    reader: Option<Reader<'static>>,
    index: u64,
    ordinal: u64,
    jobs: u64,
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
            total_bytes: sources.iter().map(Source::len).sum(),
            ..Self::default()
        }
    }

    /// Fills a job with up to `wanted` records of one source. Returns false at the end of the
    /// input.
    pub fn fill(&mut self, job: &mut Job, wanted: usize) -> bool {
        while job.records.is_empty() {
            let Some(source) = self
                .sources
                .get(self.current)
                .filter(|_| !CONSOLE.is_stopping())
            else {
                return false;
            };
            job.source = self.current;
            let is_finished = match self
                .reader
                .take()
                .map_or_else(|| source.reader(self.hints), Ok)
            {
                Ok(mut reader) => {
                    let is_finished = self.take_records(&mut reader, job, wanted);
                    let read = self.finished_bytes + reader.bytes_read();
                    let permille = self
                        .total_bytes
                        .and_then(|total| (read * 1000).checked_div(total));
                    CONSOLE
                        .batch_permille
                        .store(permille.unwrap_or(0).min(1000) as u32, Relaxed);
                    self.reader = Some(reader);
                    is_finished
                }
                Err(error) => {
                    job.records
                        .push((Record::Parsed(Box::new(Err(error))), 1, self.ordinal));
                    true
                }
            };
            if is_finished {
                let mut output = Output::default();
                self.reader
                    .iter()
                    .for_each(|reader| source.remark_on_skipped(reader, &mut output));
                output.flush();
                self.finished_bytes += self.reader.take().map_or(0, |reader| reader.bytes_read());
                (self.current, self.index) = (self.current + 1, 0);
            }
        }
        job.number = self.jobs;
        self.jobs += 1;
        true
    }

    /// Returns whether the reader has ended. It never waits for input with a puzzle in hand.
    fn take_records(&mut self, reader: &mut Reader, job: &mut Job, wanted: usize) -> bool {
        let start = reader.bytes_read();
        job.text.clear();
        job.is_one_file = false;
        loop {
            let Some(record) = reader.next_record(&mut job.text) else {
                return true;
            };
            self.index += 1;
            job.is_one_file |= self.keeps_files
                && matches!(&record, Record::Parsed(entry) if entry.as_ref().as_ref().is_ok_and(is_a_case));
            if self
                .shard
                .is_none_or(|shard| self.ordinal % shard.of == shard.index - 1)
            {
                job.records.push((record, self.index, self.ordinal));
            }
            self.ordinal += 1;
            let is_full =
                job.records.len() == wanted || reader.bytes_read() - start > MOST_BYTES_IN_A_JOB;
            if !job.is_one_file && (is_full || reader.may_block()) {
                return false;
            }
        }
    }
}

fn is_a_case(entry: &Entry) -> bool {
    entry.format == Format::Judge && entry.puzzle.kind() == PuzzleKind::LightUp
}
