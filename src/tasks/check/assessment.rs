//! What is said about one answer.

use serde::Serialize;

use crate::base::grid::Cell;
use crate::draw::{Highlight, Picture};
use crate::light_up::Marks;
use crate::puzzle::{Answer, Puzzle};
use crate::records::{Named, Solved, to_line};
use crate::solve::Outcome;

/// Whether an answer is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Judgement {
    /// It is right.
    Correct,
    /// It breaks a rule, or is beaten.
    Wrong,
    /// The engine could not settle it within the limits.
    Unknown,
}

/// A rule of Light Up that an answer breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BrokenRule {
    /// `bulb-on-wall`, `bulbs-in-sight`, `clue` or `dark`.
    pub rule: &'static str,
    /// The cells that break it.
    pub cells: Vec<Cell>,
}

/// The verdict on one answer, with its reasons.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assessment {
    /// Whether the answer is right.
    pub verdict: Judgement,
    /// Why, in words. There is at least one.
    pub messages: Vec<String>,
    /// The rules that it breaks.
    pub violations: Vec<BrokenRule>,
    /// A solution that beats it.
    pub better: Option<Outcome>,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct Record<'a> {
    verdict: Named<Judgement>,
    messages: &'a [String],
    violations: Vec<Violated<'a>>,
    better: Option<Solved>,
}

#[derive(Serialize)]
struct Violated<'a> {
    rule: &'static str,
    cells: &'a [Cell],
}

impl Assessment {
    pub(super) fn new(verdict: Judgement, message: String) -> Self {
        Self { verdict, messages: vec![message], violations: Vec::new(), better: None }
    }

    /// A board with the answer's bulbs and the cells that break a rule, or a garden with the better placement.
    pub fn picture(&self, puzzle: &Puzzle, answer: &Answer) -> Picture {
        match puzzle {
            Puzzle::LightUp(board) => {
                let bulbs = if let Answer::Bulbs(bulbs) = answer { board.size.indexes(bulbs) } else { Vec::new() };
                let wrong = self.violations.iter().flat_map(|broken| &broken.cells).copied();
                Picture::of_marks(board, Marks::of_bulbs(&bulbs)).highlight(wrong, Highlight::Wrong)
            }
            Puzzle::Garden(garden) => {
                let better = self.better.as_ref().filter(|better| better.require_about(puzzle).is_ok());
                Picture::of_garden(garden, better.and_then(Outcome::placement))
            }
        }
    }

    /// The fields of `check --json`, without those that name the puzzle.
    pub fn to_json(&self) -> String {
        to_line(&self.record())
    }

    pub(crate) fn record(&self) -> impl Serialize {
        Record {
            verdict: Named(self.verdict),
            messages: &self.messages,
            violations: self.violations.iter().map(|BrokenRule { rule, cells }| Violated { rule, cells }).collect(),
            better: self.better.as_ref().map(Outcome::record),
        }
    }
}
