//! The names of the puzzles.

use serde::{Deserialize, Serialize};

use crate::base::choice::parsed_by_name;

/// Which puzzle is meant. It displays as `light-up` or `garden`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub enum PuzzleKind {
    /// Light Up, also called Akari.
    LightUp,
    /// The flower garden.
    Garden,
}

parsed_by_name!(PuzzleKind);

impl PuzzleKind {
    /// Both puzzles.
    pub const VARIANTS: &[Self] = &[Self::LightUp, Self::Garden];
}
