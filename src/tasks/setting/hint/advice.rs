//! What a player is told.

use serde::Serialize;

use super::objection::Objection;
use super::step::Step;
use super::words::listed;
use crate::base::finding::{Finding, Stop};
use crate::base::grid::Cell;
use crate::formats::results::to_line;

/// How a position stands, after any steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, Serialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub enum HintStatus {
    /// Here is the next deduction.
    Step,
    /// The position is a solution.
    Solved,
    /// Nothing more holds in every solution.
    Ambiguous,
    /// No solution keeps the marks.
    Mistake,
    /// The board has no solution.
    Unsolvable,
    /// More follows, but not by these deductions.
    Stuck,
    /// The work was stopped.
    #[default]
    Unknown,
}

/// What a [`Hinter`](crate::Hinter) says of a position.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Advice {
    /// How the position stands.
    pub status: HintStatus,
    /// The marks that no solution agrees with, and minimal sets of the others that cannot stand
    /// together.
    pub mistakes: Vec<Cell>,
    /// Whether some of the mistakes are wrong only together with others.
    #[serde(skip)]
    pub(super) are_joint: bool,
    /// Why one of the mistakes is wrong, if a short chain of inferences shows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub why: Option<Objection>,
    /// The deductions, each from the position that those before it leave.
    pub steps: Vec<Step>,
}

impl Advice {
    fn describe_mistakes(&self) -> String {
        let cells = listed(&self.mistakes);
        if self.are_joint {
            format!("the marks at {cells} cannot all be right")
        } else if self.mistakes.len() == 1 {
            format!("the mark at {cells} is wrong")
        } else {
            format!("the marks at {cells} are wrong")
        }
    }
}

impl Finding<Advice> {
    /// How the position stands after the steps, unless there is just the next step to tell.
    pub fn summary(&self) -> Option<String> {
        let status = self.value.status;
        let meaning = match status {
            HintStatus::Step => return None,
            HintStatus::Solved => "every cell is lit, and every clue has its bulbs",
            HintStatus::Ambiguous => {
                "several solutions are left, and nothing more holds in all of them"
            }
            HintStatus::Mistake => &self.value.describe_mistakes(),
            HintStatus::Unsolvable => {
                "the board has no solution; `analyze` shows which clues clash"
            }
            HintStatus::Stuck => "more follows, but not even by one supposition inside another",
            HintStatus::Unknown => &self.stop().map(Stop::to_string).unwrap_or_default(),
        };
        Some(format!("{status}: {meaning}"))
    }

    /// The fields of `hint --json`, without those that name the puzzle.
    pub fn to_json(&self) -> String {
        to_line(self)
    }
}
