//! JSON Lines in which each record has a puzzle and a reply.

use std::io::{BufRead, BufReader, Read};

use serde_json::value::RawValue;

use super::reply::Origin;
use crate::base::error::Error;
use crate::base::text::quoted;
use crate::formats::entry::Entry;
use crate::formats::hints::Hints;
use crate::formats::input::encoding::as_utf8;
use crate::formats::input::lines::MAX_BYTES;
use crate::formats::puzzles::json::data_set::{Member, members_of};
use crate::formats::puzzles::json::stream::{cause_of, puzzle_among};
use crate::formats::reader::Reader;
use crate::puzzle::{Answer, Puzzle, PuzzleKind};

/// Reads records one by one, in constant memory. A record that cannot be read is an item like any
/// other, and only a failure of the source ends the reading.
pub struct Replies<'a> {
    source: BufReader<Box<dyn Read + Send + 'a>>,
    field: String,
    origin: Option<Origin>,
    hints: Hints,
    line: usize,
    bytes: Vec<u8>,
}

/// One record of [`Replies`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// Its line, from 1.
    pub line: usize,
    /// Its puzzle, if it has exactly one.
    pub puzzle: Option<Puzzle>,
    /// The last answer in its reply, or why there is none to judge.
    pub answer: Result<Answer, Error>,
}

impl<'a> Replies<'a> {
    /// The reply is in the field of this name, and the puzzle in any other.
    pub fn new(source: impl Read + Send + 'a, field: &str) -> Self {
        Self {
            source: BufReader::with_capacity(1 << 16, Box::new(as_utf8(source))),
            field: field.to_owned(),
            origin: None,
            hints: Hints::default(),
            line: 0,
            bytes: Vec::new(),
        }
    }

    /// Reads pairs of row and column too, which count from here.
    #[must_use]
    pub fn origin(mut self, origin: Origin) -> Self {
        self.origin = Some(origin);
        self
    }

    /// As [`Reader::puzzle`].
    #[must_use]
    pub fn puzzle(mut self, puzzle: PuzzleKind) -> Self {
        self.hints.puzzle = Some(puzzle);
        self
    }

    /// Whether the next record might have to wait for the source.
    pub fn may_block(&self) -> bool {
        !self.source.buffer().contains(&b'\n')
    }

    /// Gives the length of the next line, which is 0 at the end. A long one is not kept whole.
    fn read_line(&mut self) -> std::io::Result<usize> {
        self.bytes.clear();
        self.line += 1;
        let mut bounded = self.source.by_ref().take(MAX_BYTES as u64);
        let mut length = bounded.read_until(b'\n', &mut self.bytes)?;
        if length == MAX_BYTES && !self.bytes.ends_with(b"\n") {
            length += 1 + self.source.skip_until(b'\n')?;
        }
        Ok(length)
    }

    fn parse(&self, text: &str) -> Result<(Puzzle, Result<Answer, Error>), Error> {
        let mut members = members_of(text).map_err(|error| {
            Error::input(format!(
                "the line is not a JSON object: {}",
                cause_of(&error)
            ))
        })?;
        let replies: Vec<_> = members
            .extract_if(.., |(key, _)| *key == self.field)
            .collect();
        let read_text = |text: &str| Reader::leaving_doubts(text).take(2).collect();
        let entry = puzzle_among(text, &members, self.hints, read_text)?;
        let field = quoted(&self.field);
        let answer = match replies[..] {
            [(_, reply)] => self.answer_in(reply, &entry, &members),
            [] => Err(Error::input(format!("the record has no field {field}"))),
            _ => Err(Error::input(format!(
                "the record has the field {field} twice"
            ))),
        };
        Ok((entry.into_puzzle(), answer))
    }

    fn answer_in(
        &self,
        reply: &RawValue,
        entry: &Entry,
        others: &[Member],
    ) -> Result<Answer, Error> {
        if reply.get().starts_with('"') {
            let text: String = serde_json::from_str(reply.get()).map_err(|error| {
                Error::input(format!("the reply is not text: {}", cause_of(&error)))
            })?;
            return Answer::read_reply(&text, entry.puzzle(), self.origin);
        }
        // The `solution` that `generate` writes counts from 1, as all our cells do.
        let has = |name| others.iter().any(|(key, _)| key == name);
        let is_ours = self.field == "solution" && has("version") && has("id") && has("link");
        let origin = if is_ours {
            Some(Origin::One)
        } else {
            self.origin
        };
        Answer::read_reply(reply.get(), entry.puzzle(), origin)
    }
}

impl Iterator for Replies<'_> {
    type Item = Result<Reply, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let length = match self.read_line() {
                Ok(0) => return None,
                Ok(length) => length,
                Err(error) => return Some(Err(Error::io(error).or_line(self.line))),
            };
            let text = String::from_utf8_lossy(&self.bytes);
            let text = text.trim_start_matches('\u{feff}').trim();
            let parsed = match text {
                _ if length > MAX_BYTES => {
                    Err(Error::input("the line is longer than the limit of 64 MiB"))
                }
                "" => continue,
                text => self.parse(text),
            };
            let (puzzle, answer) = match parsed {
                Ok((puzzle, answer)) => (Some(puzzle), answer),
                Err(error) => (None, Err(error)),
            };
            let line = self.line;
            return Some(Ok(Reply {
                line,
                puzzle,
                answer,
            }));
        }
    }
}

impl std::fmt::Debug for Replies<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Replies")
            .field("field", &self.field)
            .finish_non_exhaustive()
    }
}
