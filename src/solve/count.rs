//! What came of counting the solutions of a board.

use num_bigint::BigUint;

use std::time::Duration;

use serde::Serialize;

use crate::base::finding::{Finding, Stop};
use crate::formats::results::{Counted, Named, to_line};
use crate::formula::Effort;
use crate::models::Engine;
use crate::puzzle::Status;

/// How many solutions a board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// There are this many.
    Exactly(u64),
    /// The count stopped at this limit.
    AtLeast(u64),
    /// The count did not finish.
    Unknown,
}

impl Count {
    pub(crate) fn up_to(limit: u64, found: u64) -> Self {
        if found < limit {
            Self::Exactly(found)
        } else {
            Self::AtLeast(limit)
        }
    }

    pub(crate) fn record(self) -> Counted {
        Counted {
            count: self.found(),
            exact: matches!(self, Self::Exactly(_)),
        }
    }

    pub(crate) fn found(self) -> Option<u64> {
        match self {
            Self::Exactly(count) | Self::AtLeast(count) => Some(count),
            Self::Unknown => None,
        }
    }
}

impl std::fmt::Display for Count {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Exactly(count) => write!(f, "{count}"),
            Self::AtLeast(limit) => write!(f, "{limit}+"),
            Self::Unknown => f.write_str("unknown"),
        }
    }
}

/// A count, with who made it.
#[derive(Clone, Debug)]
pub struct Census {
    /// How many solutions are known to exist.
    pub(super) found: BigUint,
    /// Whether there are no others.
    pub(super) is_exact: bool,
    pub(super) count: Count,
    pub(super) engine: Engine,
    pub(super) model: Option<String>,
    pub(super) solver: Option<String>,
    pub(super) unverified: Option<String>,
    pub(super) true_count: Option<String>,
    pub(crate) effort: Option<Effort>,
    pub(super) elapsed: Duration,
}

impl Census {
    /// The number of solutions. It is [`Count::Unknown`] if the count was stopped.
    pub fn count(&self) -> Count {
        self.count
    }

    /// The exact number in decimal, if it is known. It may be too large for [`Census::count`],
    /// which is then [`Count::AtLeast`] the largest `u64`.
    pub fn digits(&self) -> Option<String> {
        self.is_exact.then(|| self.found.to_string())
    }

    /// How many solutions are known to exist, in decimal. A count that was stopped has this too.
    pub fn at_least(&self) -> String {
        self.found.to_string()
    }

    /// What rests on the word of another solver, or of a formulation that is not ours.
    pub fn unverified(&self) -> Option<&str> {
        self.unverified.as_deref()
    }

    /// The board's own count in decimal, where a formulation of yours has another and the true one
    /// is cheap.
    pub fn true_count(&self) -> Option<&str> {
        self.true_count.as_deref()
    }

    /// The time taken.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    counted: Counted,
    digits: Option<String>,
    at_least: Option<String>,
    status: Named<Status>,
    reason: Option<String>,
    engine: Named<Engine>,
    model: Option<&'a str>,
    solver: Option<&'a str>,
    verified: Option<bool>,
    unverified: Option<&'a str>,
    true_count: Option<&'a str>,
    seconds: f64,
}

impl Finding<Census> {
    /// The fields of `count --json`, without those that name the puzzle.
    pub fn to_json(&self) -> String {
        to_line(&self.record())
    }

    pub(crate) fn record(&self) -> impl Serialize {
        let census = &self.value;
        Record {
            counted: match census.count {
                Count::AtLeast(_) if census.is_exact => Counted {
                    count: None,
                    exact: true,
                },
                count => count.record(),
            },
            digits: census.digits(),
            at_least: self.stop().map(|_| census.at_least()),
            status: Named(match census.count {
                Count::Unknown => Status::Unknown,
                Count::Exactly(0) => Status::Unsolvable,
                _ => Status::Solved,
            }),
            reason: self.stop().map(Stop::to_string),
            engine: Named(census.engine),
            model: census.model.as_deref(),
            solver: census.solver.as_deref(),
            verified: census.unverified().map(|_| false),
            unverified: census.unverified(),
            true_count: census.true_count(),
            seconds: census.elapsed.as_secs_f64(),
        }
    }
}
