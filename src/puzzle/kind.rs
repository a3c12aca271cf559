//! The names of the puzzles.

use serde::{Deserialize, Serialize};

/// Which puzzle is meant. It displays as `light-up` or `garden`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum PuzzleKind {
    /// Light Up, also called Akari.
    LightUp,
    /// The flower garden.
    Garden,
}

impl PuzzleKind {
    pub(crate) const VARIANTS: &[Self] = &[Self::LightUp, Self::Garden];
}

/// For `#[serde(with)]`, which keeps serde's traits off the public type.
#[derive(Serialize, Deserialize)]
#[serde(remote = "PuzzleKind", rename_all = "kebab-case")]
pub(crate) enum KindName {
    LightUp,
    Garden,
}
