//! How many solutions a board has.

use std::fmt;
use std::time::Duration;

use num_bigint::BigUint;
use serde::Serialize;

use crate::base::finding::Finding;
use crate::formats::results::{CountRecord, Counted, to_line};
use crate::formula::Effort;
use crate::models::Engine;
use crate::puzzle::Status;

/// How many solutions a board has, exactly or at least. The number may be of any size.
///
/// It displays as `24` if it is exact, and as `24+` if there may be more. Two counts are equal if
/// they say the same of the board, whoever made them.
#[derive(Clone, Debug, Serialize)]
#[serde(into = "CountRecord")]
pub struct Count {
    found: BigUint,
    extent: Extent,
    pub(super) engine: Option<Engine>,
    pub(super) model: Option<String>,
    pub(super) solver: Option<String>,
    pub(super) unverified: Option<String>,
    pub(super) true_count: Option<BigUint>,
    pub(crate) effort: Option<Effort>,
    pub(super) elapsed: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Extent {
    Exact,
    /// It has reached the limit that was asked for.
    AtLimit,
    /// It was stopped.
    Partial,
}

impl Count {
    /// Whether there are no other solutions than those [found](Count::found).
    pub fn is_exact(&self) -> bool {
        self.extent == Extent::Exact
    }

    /// How many solutions are known to exist. A count that was stopped has this too.
    pub fn found(&self) -> &BigUint {
        &self.found
    }

    /// The same number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.found).ok()
    }

    /// What rests on the word of another solver, or of a formulation of yours.
    pub fn unverified(&self) -> Option<&str> {
        self.unverified.as_deref()
    }

    /// The board's own count, where a formulation of yours has another and the true one is cheap.
    pub fn true_count(&self) -> Option<&BigUint> {
        self.true_count.as_ref()
    }

    /// The time taken.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// A finished count, which gives no more than its limit.
    pub(crate) fn up_to(limit: u64, found: u64) -> Self {
        Self::of(Finding::finished(found.into()), Some(limit)).value
    }

    /// A count that has not begun.
    pub(crate) fn unknown() -> Self {
        Self::new(BigUint::ZERO, Extent::Partial)
    }

    pub(super) fn of(found: Finding<BigUint>, limit: Option<u64>) -> Finding<Self> {
        let is_finished = found.stop.is_none();
        found.map(|found| {
            let small = u64::try_from(&found).unwrap_or(u64::MAX);
            let reached = limit.filter(|&limit| small >= limit);
            let extent = match reached {
                _ if !is_finished => Extent::Partial,
                Some(_) => Extent::AtLimit,
                None => Extent::Exact,
            };
            Self::new(reached.map_or(found, BigUint::from), extent)
        })
    }

    fn new(found: BigUint, extent: Extent) -> Self {
        Self {
            found,
            extent,
            engine: None,
            model: None,
            solver: None,
            unverified: None,
            true_count: None,
            effort: None,
            elapsed: Duration::ZERO,
        }
    }

    pub(super) fn counted(&self) -> Counted {
        Counted {
            count: self.to_u64().filter(|_| self.extent != Extent::Partial),
            exact: self.is_exact(),
        }
    }
}

impl PartialEq for Count {
    fn eq(&self, other: &Self) -> bool {
        self.extent == other.extent && self.found == other.found
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_u64() {
            // A batch prints many small counts, and a big integer allocates to print.
            Some(small) => write!(f, "{small}")?,
            None => write!(f, "{}", self.found)?,
        }
        if self.is_exact() {
            Ok(())
        } else {
            f.write_str("+")
        }
    }
}

impl From<Count> for CountRecord {
    fn from(count: Count) -> Self {
        let digits = count.found.to_string();
        let status = match count.extent {
            Extent::Partial => Status::Unknown,
            _ if count.found == BigUint::ZERO => Status::Unsolvable,
            _ => Status::Solved,
        };
        Self {
            counted: count.counted(),
            digits: count.is_exact().then(|| digits.clone()),
            at_least: (count.extent == Extent::Partial).then_some(digits),
            status,
            engine: count.engine.map(|engine| engine.to_string()),
            model: count.model,
            solver: count.solver,
            verified: count.unverified.is_some().then_some(false),
            unverified: count.unverified,
            true_count: count.true_count.map(|count| count.to_string()),
            seconds: count.elapsed.as_secs_f64(),
        }
    }
}

impl Finding<Count> {
    /// The fields of `count --json`, without those that name the puzzle.
    pub fn to_json(&self) -> String {
        to_line(self)
    }
}
