//! What became of a setter's walls, and why if that is no puzzle.

use serde::Serialize;

use crate::base::finding::Finding;
use crate::base::grid::Cell;
use crate::base::text::abridged;
use crate::draw::{Highlight, Picture};
use crate::light_up::Board;
use crate::tasks::setting::analyze::Solvability;

/// What a [`Completer`](crate::Completer) made of a board.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Completion {
    /// The unique board. If none was found, the numbering that came nearest. It is not serialised:
    /// [`Written`](crate::Written) gives it in any format.
    #[serde(skip)]
    pub board: Board,
    /// How many solutions that board has.
    pub verdict: Solvability,
    /// The cells that its solutions differ in, or that the deductions of the grade leave open.
    pub loose: Vec<Cell>,
    /// Whether it is all that was asked for.
    #[serde(rename = "found")]
    pub is_found: bool,
    /// Whether it is proven that no numbering makes the board unique.
    #[serde(rename = "hopeless")]
    pub is_hopeless: bool,
}

impl Completion {
    pub(super) fn not_begun(board: &Board) -> Self {
        Self {
            board: board.clone(),
            verdict: Solvability::Unknown,
            loose: Vec::new(),
            is_found: false,
            is_hopeless: false,
        }
    }

    /// The board with its loose cells.
    pub fn picture(&self) -> Picture {
        Picture::of_position(&self.board.clone().into())
            .highlight(self.loose.iter().copied(), Highlight::Ambiguous)
            .labelled()
    }
}

/// Why a completion is not what was asked for.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Shortfall {
    /// How many solutions the nearest numbering has.
    pub verdict: Solvability,
    /// What went wrong, and where, in words.
    pub reason: String,
    /// The cells that stay loose with every wall numbered.
    pub loose: Vec<Cell>,
}

impl Finding<Completion> {
    /// Why no puzzle was found. `None` if one was.
    pub fn shortfall(&self) -> Option<Shortfall> {
        let completion = &self.value;
        if completion.is_found {
            return None;
        }
        let mut reason = self.cause_of_shortfall();
        if !completion.loose.is_empty() {
            let state = match completion.verdict {
                Solvability::Unique => "it is unique, but that grade's deductions get stuck",
                _ => "it stays loose",
            };
            let cells = abridged(&completion.loose);
            reason += &format!("; with every wall numbered, {state} at {cells}");
        }
        Some(Shortfall {
            verdict: completion.verdict,
            reason,
            loose: completion.loose.clone(),
        })
    }

    fn cause_of_shortfall(&self) -> String {
        if let Some(stop) = self.stop() {
            return format!("no numbering was found: {stop}");
        }
        let cause = match self.value.verdict {
            Solvability::None => "the board has no solution; `analyze` shows which clues clash",
            _ if self.value.is_hopeless => "no numbering makes these walls a unique puzzle",
            Solvability::Unique => "no numbering of that grade was found",
            _ => "no numbering was found that makes these walls a unique puzzle",
        };
        cause.to_owned()
    }
}
