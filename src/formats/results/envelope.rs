//! The fields round every record.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use crate::puzzle::{Puzzle, PuzzleKind};

/// The version that this release writes, and the highest that it reads.
pub(crate) const VERSION: u32 = 1;

/// A record that is not about one puzzle.
#[derive(Serialize)]
pub(crate) struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    body: T,
}

impl<T> Versioned<T> {
    pub fn new(body: T) -> Self {
        Self {
            version: VERSION,
            body,
        }
    }
}

/// A record about one puzzle.
#[derive(Serialize, Deserialize)]
pub(crate) struct About<T> {
    version: u32,
    pub puzzle: PuzzleKind,
    pub source: Source,
    pub id: String,
    #[serde(flatten)]
    pub body: T,
}

impl<T> About<T> {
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
#[serde_with::skip_serializing_none]
#[derive(Serialize, Deserialize)]
pub(crate) struct Envelope {
    pub version: u32,
    pub source: Option<Source>,
    pub error: Option<String>,
    pub shard: Option<Shard>,
}

/// Where a puzzle came from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Source {
    pub name: String,
    pub index: u64,
    pub line: Option<u64>,
}

/// Every `of`-th puzzle of a sweep, starting with puzzle `index`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub index: u64,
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

/// Serialises a value as its name.
pub(crate) struct Named<T>(pub T);

impl<T: fmt::Display> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// The same, for a field.
pub(crate) fn by_name<S: Serializer>(
    value: &impl fmt::Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// A record on one line, without the line's end.
pub(crate) fn to_line(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("every key is a string")
}
