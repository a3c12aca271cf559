//! The records of a solve and of a count.

use serde::{Deserialize, Serialize};

use crate::puzzle::Status;

/// A row and a column, counted from 1.
pub(crate) type Spot = [usize; 2];

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Solved {
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solver: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fell_back_from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unverified: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objective: Option<String>,
    pub seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_seconds: Option<f64>,
    #[serde(flatten)]
    pub placed: Placed,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<usize>,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub counted: Option<Counted>,
}

/// A solution, or the number of flowers alone.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Placed {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<Vec<crate::Cell>>"))]
    pub bulbs: Option<Vec<Spot>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flowers: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<Vec<crate::Cell>>"))]
    pub green: Option<Vec<Spot>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<Vec<crate::Cell>>"))]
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

/// The record of a count. A number that may pass 64 bits is a decimal string.
#[derive(Serialize)]
pub(crate) struct CountRecord {
    #[serde(flatten)]
    pub counted: Counted,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digits: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<String>,
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solver: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verified: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unverified: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub true_count: Option<String>,
    pub seconds: f64,
}
