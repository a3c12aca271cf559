//! The report on a board: as data, in words and as a picture.

use std::time::Duration;

use serde::Serialize;

use crate::base::finding::Finding;
use crate::base::grid::Cell;
use crate::base::text::abridged;
use crate::draw::{Highlight, Picture};
use crate::formats::results::{as_seconds, to_line};
use crate::light_up::{Difficulty, Position};

/// How many solutions a board has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Solvability {
    /// No solution.
    None,
    /// Exactly one.
    Unique,
    /// Two or more.
    Multiple,
    /// The work stopped before that was known.
    #[default]
    Unknown,
}

impl Solvability {
    /// After a finished search for two solutions.
    pub(crate) fn of(solutions: usize) -> Self {
        match solutions {
            0 => Self::None,
            1 => Self::Unique,
            _ => Self::Multiple,
        }
    }
}

/// What [`analyze`](crate::analyze) finds. All lists are in reading order. Stopped work leaves them
/// short, but what they have is right.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Analysis {
    /// How many solutions there are.
    pub verdict: Solvability,
    /// The grade of a board with one solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<Difficulty>,
    /// The number of solutions in decimal, where that is cheap to find.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digits: Option<String>,
    /// Whether the lists are whole.
    #[serde(rename = "complete")]
    pub is_complete: bool,
    /// The cells that hold a bulb in some solutions and not in others.
    pub ambiguous: Vec<Cell>,
    /// Clues that are unsolvable by themselves, and solvable without any one of them.
    pub clashing: Vec<Cell>,
    /// The clues that can be erased, each alone, with the solution staying unique.
    pub redundant: Vec<Cell>,
    /// The marks that no solution agrees with, and minimal sets of the others that cannot stand
    /// together.
    pub mistakes: Vec<Cell>,
    /// The bulbs of no solution, of the only one, or of two.
    pub solutions: Vec<Vec<Cell>>,
    /// The time taken.
    #[serde(rename = "seconds", serialize_with = "as_seconds")]
    #[cfg_attr(test, ts(type = "number"))]
    pub elapsed: Duration,
}

impl Finding<Analysis> {
    /// The same report, which gives no solution away.
    pub fn without_solutions(mut self) -> Self {
        self.value.solutions.clear();
        self
    }

    /// The report on `position` in a few lines.
    pub fn summary(&self, position: &Position) -> Vec<String> {
        let analysis = &self.value;
        let mut lines = Vec::new();
        match analysis.verdict {
            Solvability::None => {
                lines.push("none: no solution".to_owned());
                lines.push(self.list("clashing clues", &analysis.clashing));
            }
            Solvability::Unique => {
                lines.push("unique: one solution".to_owned());
                if let Some(difficulty) = analysis.difficulty {
                    lines.push(format!("difficulty: {difficulty}"));
                }
                lines.push(self.list("redundant clues, each alone", &analysis.redundant));
            }
            Solvability::Multiple => {
                lines.push("multiple: several solutions".to_owned());
                if let Some(digits) = &analysis.digits {
                    lines.push(format!("solutions: {digits}"));
                }
                lines.push(self.list("ambiguous cells", &analysis.ambiguous));
            }
            Solvability::Unknown => {
                return Vec::from_iter(self.stop().map(|stop| format!("unknown: {stop}")));
            }
        }
        if !position.marks.is_empty() {
            lines.push(self.list("mistakes", &analysis.mistakes));
        }
        if let Some(stop) = self.stop() {
            lines.push(format!("incomplete: {stop}, so there may be more"));
        }
        lines
    }

    fn list(&self, name: &str, cells: &[Cell]) -> String {
        match cells {
            [] if self.stop.is_some() => format!("{name}: none so far"),
            [] => format!("{name}: none"),
            _ => format!("{name}: {}", abridged(cells)),
        }
    }

    /// The report drawn on `position`. As SVG it has the summary below it and the solutions beside
    /// it.
    pub fn picture(&self, position: &Position) -> Picture {
        let analysis = &self.value;
        let mut picture = Picture::of_position(position)
            .highlight(analysis.ambiguous.iter().copied(), Highlight::Ambiguous)
            .highlight(analysis.redundant.iter().copied(), Highlight::Redundant)
            .highlight(analysis.clashing.iter().copied(), Highlight::Wrong)
            .highlight(analysis.mistakes.iter().copied(), Highlight::Wrong)
            .labelled()
            .caption(self.summary(position));
        for bulbs in &analysis.solutions {
            picture = picture.beside(bulbs);
        }
        picture
    }

    /// The fields of `analyze --json`, without those that name the puzzle.
    pub fn to_json(&self) -> String {
        to_line(self)
    }
}
