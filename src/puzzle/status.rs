//! How far a solver got.

use serde::{Deserialize, Serialize};

use crate::base::finding::Stop;

/// How far a solver got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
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
