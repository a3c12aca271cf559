//! What a user can say about an input.

use super::format::Format;
use crate::puzzle::PuzzleKind;

/// What the user has said about an input, in place of detection. The default says nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// The format that it is in.
    pub format: Option<Format>,
    /// The puzzle that it holds. Light Up also says that the standard rules are meant.
    pub puzzle: Option<PuzzleKind>,
    /// Whether its bulbs and dots will be ignored. A letter `O` that may have been typed for a zero
    /// is then refused, since it would vanish.
    pub ignores_marks: bool,
}

impl Hints {
    /// Whether the user has overruled any sign of a variant or of another genre.
    pub(super) fn asks_for_light_up(self) -> bool {
        self.puzzle == Some(PuzzleKind::LightUp)
    }
}
