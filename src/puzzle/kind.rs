//! The names of the puzzles.

use serde::{Deserialize, Serialize};

/// Which puzzle is meant. It displays as `light-up` or `garden`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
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

impl PuzzleKind {
    /// Both puzzles.
    pub const VARIANTS: &[Self] = &[Self::LightUp, Self::Garden];
}
