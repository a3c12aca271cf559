//! How far a solver got.

use serde::{Deserialize, Serialize};

use crate::base::finding::Stop;

/// How far a solver got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It gave a solution, and claims that none is better.
    Solved,
    /// It claims that there is no solution.
    Unsolvable,
    /// It stopped before it had decided. Any solution is only the best so far.
    Unknown,
    /// Its answer breaks the rules. Only in a comparison.
    Invalid,
    /// It crashed or gave no answer. Only in a comparison.
    Failed,
}

impl Status {
    pub(crate) fn after(stop: &Stop) -> Self {
        match stop {
            Stop::Failed(_) | Stop::Malformed(_) => Self::Failed,
            Stop::Invalid(_) => Self::Invalid,
            _ => Self::Unknown,
        }
    }
}

/// [`Status`] as result files spell it, kept apart so that serde is no part of the public
/// interface.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Status", rename_all = "lowercase")]
pub(crate) enum StatusName {
    Solved,
    Unsolvable,
    Unknown,
    Invalid,
    Failed,
}
