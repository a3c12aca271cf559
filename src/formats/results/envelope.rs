//! The fields round every record.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use crate::puzzle::{Puzzle, PuzzleKind};

/// The version that this release writes, and the highest that it reads.
pub(crate) const VERSION: u32 = 1;

/// A record that is not about one puzzle.
#[derive(Debug, Serialize)]
pub struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    body: T,
}

impl<T> Versioned<T> {
    /// The fields of `body`, after a `version`.
    pub fn new(body: T) -> Self {
        Self {
            version: VERSION,
            body,
        }
    }
}

/// A record about one puzzle.
#[derive(Debug, Serialize, Deserialize)]
pub struct About<T> {
    version: u32,
    pub(crate) puzzle: PuzzleKind,
    pub(crate) source: Source,
    pub(crate) id: String,
    #[serde(flatten)]
    pub(crate) body: T,
}

impl<T> About<T> {
    /// The fields of `body`, after those that name the puzzle.
    pub fn new(puzzle: &Puzzle, source: Source, body: T) -> Self {
        Self {
            version: VERSION,
            puzzle: puzzle.kind(),
            source,
            id: puzzle.id(),
            body,
        }
    }
}

/// What any record may have. With `error`, it stands for a puzzle that could not be read or dealt
/// with.
#[derive(Debug, Serialize, Deserialize)]
pub struct Envelope {
    pub(crate) version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) source: Option<Source>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) shard: Option<Shard>,
}

impl Envelope {
    /// The record that stands in for a puzzle's result.
    pub fn of_error(source: Source, cause: &str, shard: Option<Shard>) -> Self {
        Self {
            version: VERSION,
            source: Some(source),
            error: Some(cause.to_owned()),
            shard,
        }
    }
}

/// Where a puzzle came from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Source {
    /// The name of the input.
    pub name: String,
    /// The puzzle's place in it, from 1.
    pub index: u64,
    /// The line on which the puzzle starts, from 1.
    pub line: Option<u64>,
}

/// Every `of`-th puzzle of a sweep, starting with puzzle `index`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shard {
    /// From 1 to `of`.
    pub index: u64,
    /// The number of shards.
    pub of: u64,
}

impl Default for Shard {
    fn default() -> Self {
        Self { index: 1, of: 1 }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

/// A record on one line, without the line's end.
pub(crate) fn to_line(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("every key is a string")
}

/// Serialises a field as a number of seconds.
pub(crate) fn as_seconds<S: Serializer>(
    time: &std::time::Duration,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(time.as_secs_f64())
}
