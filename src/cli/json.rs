//! The JSON that commands print. Fields and values may be added, but none may change or go.

use serde::{Serialize, Serializer};

use super::input::Item;
use crate::base::error::Error;
use crate::base::grid::Cell;
use crate::light_up::Objective;
use crate::puzzle::{Puzzle, PuzzleKind};
use crate::solve::{Count, Outcome, Status, StatusName};
use crate::tasks::report::sweep::{Shard, VERSION};

#[derive(Serialize)]
struct Source<'a> {
    name: &'a str,
    index: u64,
    line: Option<usize>,
}

#[derive(Serialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    body: T,
}

/// An object that is not about one puzzle.
pub(super) fn versioned(body: impl Serialize) -> impl Serialize {
    Versioned { version: VERSION, body }
}

/// An object about one puzzle.
pub(super) fn about<T: Serialize>(item: Item, body: T) -> impl Serialize {
    #[derive(Serialize)]
    struct About<'a, T> {
        #[serde(with = "crate::puzzle::KindName")]
        puzzle: PuzzleKind,
        source: Source<'a>,
        id: String,
        #[serde(flatten)]
        body: T,
    }
    let source = Source { name: item.source, index: item.index, line: Some(item.entry.line) };
    versioned(About { puzzle: item.entry.puzzle.kind(), source, id: item.entry.puzzle.id(), body })
}

/// Stands for a puzzle that could not be read or dealt with.
pub(super) fn error<'a>(name: &'a str, index: u64, shard: Option<Shard>, error: &'a Error) -> impl Serialize {
    #[derive(Serialize)]
    struct Failure<'a> {
        source: Source<'a>,
        error: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        shard: Option<Shard>,
    }
    versioned(Failure { source: Source { name, index, line: error.line() }, error: error.cause(), shard })
}

/// Serialises a value as its name.
pub(super) struct Named<T>(pub T);

impl<T: std::fmt::Display> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

#[derive(Serialize)]
pub(super) struct Counted {
    count: Option<u64>,
    exact: bool,
}

impl From<Count> for Counted {
    fn from(count: Count) -> Self {
        Self { count: count.found(), exact: matches!(count, Count::Exactly(_)) }
    }
}

/// The object of `solve`.
#[derive(Serialize)]
pub(super) struct Solved<'a> {
    #[serde(with = "StatusName")]
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<Named<crate::Engine>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fell_back_from: Option<Named<crate::Engine>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    objective: Named<Objective>,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    bulbs: Option<Vec<Cell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flowers: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    green: Option<Vec<Cell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    red: Option<Vec<Cell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<usize>,
    #[serde(flatten)]
    count: Option<Counted>,
}

impl<'a> Solved<'a> {
    pub fn new(puzzle: &Puzzle, outcome: &'a Outcome, objective: Objective) -> Self {
        Self {
            status: outcome.status(),
            engine: outcome.engine().map(Named),
            model: outcome.model(),
            fell_back_from: outcome.fell_back_from().map(Named),
            reason: outcome.reason(),
            objective: Named(if puzzle.kind() == PuzzleKind::Garden { Objective::Most } else { objective }),
            seconds: outcome.elapsed().as_secs_f64(),
            bulbs: outcome.bulbs(),
            flowers: outcome.flowers(),
            green: outcome.green(),
            red: outcome.red(),
            bound: outcome.bound(),
            count: outcome.count().map(Counted::from),
        }
    }
}
