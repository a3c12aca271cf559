//! The ways of solving.

use crate::base::choice::parsed_by_name;

/// A way of solving.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    serde::Serialize,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Engine {
    /// Search and matching on the grid itself; the fastest
    Native,
    /// A SAT model, solved by varisat
    Sat,
    /// An integer program, solved through good_lp
    Ilp,
    /// Native first, with turns for the others if it takes long
    #[default]
    Auto,
}

parsed_by_name!(Engine);
