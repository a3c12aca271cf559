//! An analysis in words, as a picture and as JSON.

use itertools::Itertools;
use serde::Serialize;

use super::analysis::{Analysis, Solvability};
use crate::base::finding::{Finding, Stop};
use crate::base::grid::Cell;
use crate::draw::{Highlight, Picture};
use crate::formats::results::{Named, to_line};
use crate::light_up::{Difficulty, Position};

/// The most cells of a list that a summary names.
const CELLS_LISTED: usize = 12;

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct Record<'a> {
    verdict: Named<Solvability>,
    difficulty: Option<Named<Difficulty>>,
    digits: Option<&'a str>,
    complete: bool,
    reason: Option<String>,
    ambiguous: &'a [Cell],
    clashing: &'a [Cell],
    redundant: &'a [Cell],
    mistakes: &'a [Cell],
    solutions: &'a [Vec<Cell>],
    seconds: f64,
}

impl Finding<Analysis> {
    /// The same report, which gives no solution away.
    pub fn without_solutions(self) -> Self {
        self.map(|analysis| Analysis {
            solutions: Vec::new(),
            ..analysis
        })
    }

    /// The report on `position` in a few lines.
    pub fn summary(&self, position: &Position) -> Vec<String> {
        let list = |name: &str, cells: &[Cell]| {
            let named = cells.iter().take(CELLS_LISTED).join(", ");
            match cells.len() {
                0 if self.stop.is_some() => format!("{name}: none so far"),
                0 => format!("{name}: none"),
                1..=CELLS_LISTED => format!("{name}: {named}"),
                all => format!("{name}: {named} and {} more", all - CELLS_LISTED),
            }
        };
        let analysis = &self.value;
        let (verdict, cells) = match analysis.verdict {
            Solvability::None => (
                "none: no solution",
                list("clashing clues", &analysis.clashing),
            ),
            Solvability::Unique => (
                "unique: one solution",
                list("redundant clues, each alone", &analysis.redundant),
            ),
            Solvability::Multiple => (
                "multiple: several solutions",
                list("ambiguous cells", &analysis.ambiguous),
            ),
            Solvability::Unknown => {
                return self
                    .stop
                    .iter()
                    .map(|stop| format!("unknown: {stop}"))
                    .collect();
            }
        };
        let cut_short = self
            .stop()
            .map(|stop| format!("incomplete: {stop}, so there may be more"));
        let mistakes = (!position.marks.is_empty()).then(|| list("mistakes", &analysis.mistakes));
        let figure = match (analysis.difficulty, &analysis.digits) {
            (Some(difficulty), _) => Some(format!("difficulty: {difficulty}")),
            (_, Some(digits)) if analysis.verdict == Solvability::Multiple => {
                Some(format!("solutions: {digits}"))
            }
            _ => None,
        };
        [verdict.to_owned()]
            .into_iter()
            .chain(figure)
            .chain([cells])
            .chain(mistakes)
            .chain(cut_short)
            .collect()
    }

    /// The report drawn on `position`. As SVG it has the summary below it and the solutions beside
    /// it.
    pub fn picture(&self, position: &Position) -> Picture {
        let Analysis {
            solutions,
            ambiguous,
            clashing,
            redundant,
            mistakes,
            ..
        } = &self.value;
        let picture = Picture::of_position(position)
            .highlight(ambiguous.iter().copied(), Highlight::Ambiguous)
            .highlight(redundant.iter().copied(), Highlight::Redundant)
            .highlight(clashing.iter().chain(mistakes).copied(), Highlight::Wrong)
            .labelled()
            .caption(self.summary(position));
        solutions
            .iter()
            .fold(picture, |picture, bulbs| picture.beside(bulbs))
    }

    /// The fields of `analyze --json`, without those that name the puzzle.
    pub fn to_json(&self) -> String {
        to_line(&self.record())
    }

    pub(crate) fn record(&self) -> impl Serialize {
        let Analysis {
            verdict,
            solutions,
            ambiguous,
            clashing,
            redundant,
            mistakes,
            difficulty,
            digits,
            elapsed,
        } = &self.value;
        let (verdict, reason, seconds) = (
            Named(*verdict),
            self.stop().map(Stop::to_string),
            elapsed.as_secs_f64(),
        );
        Record {
            verdict,
            difficulty: difficulty.map(Named),
            digits: digits.as_deref(),
            complete: self.stop.is_none(),
            reason,
            ambiguous,
            clashing,
            redundant,
            mistakes,
            solutions,
            seconds,
        }
    }
}
