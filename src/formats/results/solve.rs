//! The record of a solve.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::puzzle::Status;

/// A row and a column, counted from 1.
pub(crate) type Spot = [usize; 2];

#[skip_serializing_none]
#[derive(Serialize, Deserialize)]
pub(crate) struct Solved {
    pub status: Status,
    pub engine: Option<String>,
    pub model: Option<String>,
    pub solver: Option<String>,
    pub fell_back_from: Option<String>,
    pub reason: Option<String>,
    pub unverified: Option<String>,
    pub objective: Option<String>,
    pub seconds: f64,
    pub cpu_seconds: Option<f64>,
    #[serde(flatten)]
    pub placed: Placed,
    pub bound: Option<usize>,
    #[serde(flatten)]
    pub counted: Option<Counted>,
}

/// A solution, or the number of flowers alone.
#[skip_serializing_none]
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Placed {
    pub bulbs: Option<Vec<Spot>>,
    pub flowers: Option<usize>,
    pub green: Option<Vec<Spot>>,
    pub red: Option<Vec<Spot>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Counted {
    pub count: Option<u64>,
    #[serde(default)]
    pub exact: bool,
}

/// The part of a solve that makes an answer. Anyone may write it, with any other fields.
#[derive(Deserialize)]
pub(crate) struct Offered {
    pub id: Option<String>,
    pub status: Option<String>,
    #[serde(flatten)]
    pub placed: Placed,
}
