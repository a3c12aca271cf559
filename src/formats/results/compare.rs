//! The record of a comparison, which is a line of a result file.

use serde::{Deserialize, Serialize};

use super::envelope::Shard;
use super::solve::Solved;

#[serde_with::skip_serializing_none]
#[derive(Serialize, Deserialize)]
pub(crate) struct Compared {
    pub verdict: String,
    /// 0 is no limit.
    pub time_limit: Option<f64>,
    pub limit: Option<u64>,
    pub shard: Option<Shard>,
    pub results: Vec<Contended>,
    #[serde(default)]
    pub disagreements: Vec<String>,
    #[serde(default)]
    pub notes: Vec<String>,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize, Deserialize)]
pub(crate) struct Contended {
    pub contender: String,
    /// What a short name stands for: that of the outside solver, or else of the encoder or program.
    pub command: Option<String>,
    /// What a model shares with those that state the puzzle by the same code.
    pub formulation: Option<String>,
    #[serde(flatten)]
    pub solved: Solved,
    #[serde(flatten)]
    pub cost: Option<Cost>,
}

/// What a model cost, summed over its sub-models.
#[serde_with::skip_serializing_none]
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Cost {
    pub variables: usize,
    pub constraints: usize,
    pub solver_calls: usize,
    pub encode_seconds: f64,
    pub solve_seconds: f64,
    pub conflicts: Option<u64>,
    pub nodes: Option<u64>,
}
