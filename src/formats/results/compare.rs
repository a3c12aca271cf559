//! The record of a comparison, which is a line of a result file.

use serde::{Deserialize, Serialize};

use super::envelope::Shard;
use super::solve::Solved;

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Compared {
    pub verdict: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<usize>,
    /// 0 is no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_limit: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    pub results: Vec<Contended>,
    #[serde(default)]
    pub disagreements: Vec<String>,
    #[serde(default)]
    pub notes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Contended {
    pub contender: String,
    /// What a short name stands for: that of the outside solver, or else of the encoder or program.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// What a model shares with those that state the puzzle by the same code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formulation: Option<String>,
    /// Whether its solver is a program of the user's.
    #[serde(
        rename = "outside",
        default,
        skip_serializing_if = "std::ops::Not::not"
    )]
    pub is_outside: bool,
    #[serde(flatten)]
    pub solved: Solved,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub cost: Option<Cost>,
}

/// What a model cost, summed over its sub-models.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Cost {
    /// The variables of its formulas.
    pub variables: usize,
    /// Their clauses or rows.
    pub constraints: usize,
    /// How often it called its solver.
    pub solver_calls: usize,
    /// The time that it took to build formulas.
    pub encode_seconds: f64,
    /// The time that its solver took.
    pub solve_seconds: f64,
    /// The conflicts of a SAT solver that tells them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conflicts: Option<u64>,
    /// The branch-and-bound nodes of an ILP solver that tells them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
}
