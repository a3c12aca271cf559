//! What is said about one answer.

use serde::Serialize;

use crate::base::grid::Cell;
use crate::draw::{Highlight, Picture};
use crate::formats::results::to_line;
use crate::light_up::rules::Referee;
use crate::light_up::{Board, Marks, Position};
use crate::puzzle::{Answer, Puzzle};
use crate::solve::Outcome;

/// Whether an answer is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Judgement {
    /// It is right.
    Correct,
    /// It breaks a rule, or is beaten.
    Wrong,
    /// The engine could not settle it within the limits.
    Unknown,
    /// A reply has no answer that can be judged.
    Unreadable,
}

/// A rule of Light Up that an answer breaks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BrokenRule {
    /// `bulb-on-wall`, `bulbs-in-sight`, `clue` or `dark`.
    pub rule: &'static str,
    /// The cells that break it, up to the first thousand.
    pub cells: Vec<Cell>,
    /// How many cells break it.
    pub cell_count: usize,
}

/// The verdict on one answer, with its reasons.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Assessment {
    /// Whether the answer is right.
    pub verdict: Judgement,
    /// Why a reply is unreadable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Why, in words. There is at least one.
    pub messages: Vec<String>,
    /// The rules that it breaks, up to the first thousand.
    pub violations: Vec<BrokenRule>,
    /// How many it breaks.
    pub violation_count: usize,
    /// Whether a wrong answer only lacks bulbs: some solution keeps all its marks.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unfinished: bool,
    /// A solution that beats it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub better: Option<Outcome>,
}

impl Assessment {
    pub(super) fn unreadable(cause: &str) -> Self {
        Self {
            reason: Some(cause.to_owned()),
            ..Self::new(Judgement::Unreadable, cause)
        }
    }

    /// A verdict whose reasons are yet to be added.
    pub(super) fn bare(verdict: Judgement) -> Self {
        Self {
            verdict,
            reason: None,
            messages: Vec::new(),
            violations: Vec::new(),
            violation_count: 0,
            unfinished: false,
            better: None,
        }
    }

    pub(super) fn new(verdict: Judgement, message: impl Into<String>) -> Self {
        Self {
            messages: vec![message.into()],
            ..Self::bare(verdict)
        }
    }

    /// A board with the answer's bulbs and the cells that break a rule, or a garden with the better
    /// placement.
    pub fn picture(&self, puzzle: &Puzzle, answer: &Answer) -> Picture {
        match (puzzle, answer) {
            (Puzzle::LightUp(board), Answer::Bulbs(bulbs)) => {
                self.picture_of_marks(board, Marks::of_bulbs(&board.size.indexes(bulbs)))
            }
            (Puzzle::LightUp(board), _) => self.picture_of_marks(board, Marks::default()),
            (Puzzle::Garden(garden), _) => {
                let better = self
                    .better
                    .as_ref()
                    .filter(|better| better.require_about(puzzle).is_ok());
                Picture::of_garden(garden, better.and_then(Outcome::placement)).labelled()
            }
        }
    }

    /// A player's bulbs and dots, with the cells that break a rule. What is merely unfinished is
    /// not shown as wrong.
    pub fn picture_of_position(&self, position: &Position) -> Picture {
        if self.unfinished {
            Picture::of_position(position).labelled()
        } else {
            self.picture_of_marks(&position.board, position.marks.clone())
        }
    }

    fn picture_of_marks(&self, board: &Board, marks: Marks) -> Picture {
        // The list of violations may have been cut short, so the rules are asked again.
        let mut is_wrong = vec![false; board.size.area()];
        if self.violation_count > 0 {
            Referee::default().replay(board, &marks.bulbs, |broken| {
                for cell in broken.cells() {
                    is_wrong[cell] = true;
                }
            });
        }
        let wrong = (0..is_wrong.len())
            .filter(|&cell| is_wrong[cell])
            .map(|cell| board.size.cell(cell));
        Picture::of_marks(board, marks)
            .highlight(wrong, Highlight::Wrong)
            .labelled()
    }

    /// The fields of `check --json`, without those that name the puzzle.
    pub fn to_json(&self) -> String {
        to_line(self)
    }
}
