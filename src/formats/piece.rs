//! A stretch of the input that one thread reads and another parses.

use std::collections::VecDeque;
use std::ops::Range;

use super::entry::Entry;
use super::hints::Hints;
use super::puzzles::one_line;
use crate::base::error::Error;

/// Consecutive puzzles of an input, which [`Reader::read_into`](crate::Reader::read_into) has read.
///
/// Game IDs and links are kept as text, and parsed only as they are taken out. So threads that
/// share a reader hold its lock briefly, and a piece that is used again allocates nothing for them.
///
/// ```
/// use bulbs::formats::{Piece, Reader};
///
/// let mut reader = Reader::new("2x2:d\n2x2:c\n".as_bytes());
/// let mut piece = Piece::default();
/// while reader.read_into(&mut piece) {}
/// assert_eq!(piece.next_entry().unwrap()?.line(), 1);
/// assert_eq!(piece.next_entry().unwrap().unwrap_err().line(), Some(2));
/// assert!(piece.next_entry().is_none());
/// # Ok::<(), bulbs::Error>(())
/// ```
#[derive(Debug)]
pub struct Piece {
    /// The lines that are still to be parsed, end to end.
    text: String,
    waiting: VecDeque<Waiting>,
    /// The entry that was taken out last. The next one reuses its memory.
    entry: Entry,
}

#[derive(Debug)]
enum Waiting {
    Line {
        number: usize,
        span: Range<usize>,
        hints: Hints,
    },
    Parsed(Box<Result<Entry, Error>>),
}

impl Piece {
    /// Takes out the first puzzle, or the error in its place. `None` once the piece is empty.
    pub fn next_entry(&mut self) -> Option<Result<&Entry, Error>> {
        let parsed = match self.waiting.pop_front()? {
            Waiting::Line {
                number,
                span,
                hints,
            } => one_line::read(&self.text[span], number, &mut self.entry)
                .and_then(|()| self.entry.require_no_doubt(hints)),
            Waiting::Parsed(parsed) => parsed.map(|entry| self.entry = entry),
        };
        if self.waiting.is_empty() {
            self.text.clear();
        }
        Some(parsed.map(|()| &self.entry))
    }

    /// Drops the puzzle that was read last, without parsing it.
    pub fn drop_last(&mut self) {
        if let Some(Waiting::Line { span, .. }) = self.waiting.pop_back() {
            self.text.truncate(span.start);
        }
    }

    /// Drops all its puzzles.
    pub fn clear(&mut self) {
        self.text.clear();
        self.waiting.clear();
    }

    /// Adds an error that stands in the place of a puzzle.
    pub fn push_error(&mut self, error: Error) {
        self.push_parsed(Err(error));
    }

    pub(super) fn push_parsed(&mut self, parsed: Result<Entry, Error>) {
        self.waiting.push_back(Waiting::Parsed(Box::new(parsed)));
    }

    pub(super) fn push_line(&mut self, number: usize, text: &str, hints: Hints) {
        let start = self.text.len();
        self.text.push_str(text);
        self.waiting.push_back(Waiting::Line {
            number,
            span: start..self.text.len(),
            hints,
        });
    }

    /// As [`Piece::next_entry`], by value.
    pub(super) fn into_first(mut self) -> Option<Result<Entry, Error>> {
        let parsed = self.next_entry()?.map(|_| ());
        Some(parsed.map(|()| self.entry))
    }
}

impl Default for Piece {
    fn default() -> Self {
        Self {
            text: String::new(),
            waiting: VecDeque::new(),
            entry: Entry::unfilled(),
        }
    }
}
