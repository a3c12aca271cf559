//! What is said about one answer.

use serde::Serialize;

use crate::base::grid::Cell;
use crate::draw::{Highlight, Picture};
use crate::formats::results::{Named, Solved, to_line};
use crate::light_up::Marks;
use crate::light_up::rules::{Referee, Violation};
use crate::puzzle::{Answer, Puzzle};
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
    /// The cells that break it, up to the first thousand.
    pub cells: Vec<Cell>,
    /// How many cells break it.
    pub cell_count: usize,
}

/// The verdict on one answer, with its reasons.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assessment {
    /// Whether the answer is right.
    pub verdict: Judgement,
    /// Why, in words. There is at least one.
    pub messages: Vec<String>,
    /// The rules that it breaks, up to the first thousand.
    pub violations: Vec<BrokenRule>,
    /// How many it breaks.
    pub violation_count: usize,
    /// A solution that beats it.
    pub better: Option<Outcome>,
    /// Whether a wrong answer only lacks bulbs: some solution keeps all its marks.
    pub unfinished: bool,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct Record<'a> {
    verdict: Named<Judgement>,
    messages: &'a [String],
    violations: Vec<Violated<'a>>,
    violation_count: usize,
    unfinished: Option<bool>,
    better: Option<Solved>,
}

#[derive(Serialize)]
struct Violated<'a> {
    rule: &'static str,
    cells: &'a [Cell],
    cell_count: usize,
}

impl Assessment {
    pub(super) fn new(verdict: Judgement, message: String) -> Self {
        Self {
            verdict,
            messages: vec![message],
            violations: Vec::new(),
            violation_count: 0,
            better: None,
            unfinished: false,
        }
    }

    /// A board with the answer's bulbs and the cells that break a rule, or a garden with the better
    /// placement.
    pub fn picture(&self, puzzle: &Puzzle, answer: &Answer) -> Picture {
        self.picture_with_dots(puzzle, answer, &[])
    }

    pub(crate) fn picture_with_dots(
        &self,
        puzzle: &Puzzle,
        answer: &Answer,
        dots: &[usize],
    ) -> Picture {
        match puzzle {
            Puzzle::LightUp(board) => {
                let bulbs = if let Answer::Bulbs(bulbs) = answer {
                    board.size.indexes(bulbs)
                } else {
                    Vec::new()
                };
                // The list of violations may have been cut short.
                let mut is_wrong = vec![false; board.size.area()];
                if self.violation_count > 0 {
                    let mark = |broken: Violation| {
                        broken
                            .cells()
                            .into_iter()
                            .for_each(|cell| is_wrong[cell] = true)
                    };
                    Referee::default().replay(board, &bulbs, mark);
                }
                let wrong = (0..is_wrong.len())
                    .filter(|&cell| is_wrong[cell])
                    .map(|cell| board.size.cell(cell));
                Picture::of_marks(
                    board,
                    Marks {
                        bulbs,
                        dots: dots.to_vec(),
                    },
                )
                .highlight(wrong, Highlight::Wrong)
                .labelled()
            }
            Puzzle::Garden(garden) => {
                let better = self
                    .better
                    .as_ref()
                    .filter(|better| better.require_about(puzzle).is_ok());
                Picture::of_garden(garden, better.and_then(Outcome::placement)).labelled()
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
            violations: self
                .violations
                .iter()
                .map(
                    |&BrokenRule {
                         rule,
                         ref cells,
                         cell_count,
                     }| Violated {
                        rule,
                        cells,
                        cell_count,
                    },
                )
                .collect(),
            violation_count: self.violation_count,
            unfinished: self.unfinished.then_some(true),
            better: self.better.clone().map(Into::into),
        }
    }
}
