//! One deduction, as a player is told it.

use itertools::Itertools;
use serde::Serialize;

use super::words;
use crate::base::grid::Cell;
use crate::draw::{Highlight, Picture, Tableau};
use crate::light_up::deduce::{Breach, Deduction, Ground, Refutation};
use crate::light_up::{Board, Difficulty, Marks, Position};

/// One hint. What it adds holds in every solution that keeps the marks.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Step {
    /// `clue-full`, `clue-needs-all`, `only-light` or `supposition`.
    pub rule: &'static str,
    /// The grade of a board that needs such a step.
    pub difficulty: Difficulty,
    /// The bulbs that it adds.
    pub bulbs: Vec<Cell>,
    /// The cells that it shows to hold no bulb.
    pub dots: Vec<Cell>,
    /// The clues and cells that it rests on.
    pub because: Vec<Cell>,
    /// The cells that would hold a bulb if the failed supposition were true.
    pub supposed_bulbs: Vec<Cell>,
    /// The cells that would then be ruled out, light aside.
    pub supposed_dots: Vec<Cell>,
    /// The uses of a rule between the supposition and the broken rule.
    pub inferences: usize,
    /// The deduction in words.
    pub text: String,
}

impl Step {
    pub(super) fn of(board: &Board, deduction: &Deduction) -> Self {
        let inference = &deduction.inference;
        let rule = match inference.ground {
            Ground::Full(_) => "clue-full",
            Ground::Tight(_) => "clue-needs-all",
            Ground::OnlyLight(_) => "only-light",
            Ground::Refuted(_) => "supposition",
        };
        let mut added = Marks::default();
        mark(&mut added, &inference.cells, inference.has_bulb);
        let Reasoning {
            because,
            supposed,
            inferences,
        } = match &inference.ground {
            Ground::Refuted(refutation) => Reasoning::of(refutation),
            Ground::Full(cell) | Ground::Tight(cell) | Ground::OnlyLight(cell) => Reasoning {
                because: vec![*cell],
                ..Reasoning::default()
            },
        };

        let in_reading_order = |cells: Vec<usize>| {
            let cells = cells.into_iter().sorted().dedup();
            cells.map(|cell| board.size.cell(cell)).collect()
        };
        Self {
            rule,
            difficulty: deduction.difficulty,
            bulbs: in_reading_order(added.bulbs),
            dots: in_reading_order(added.dots),
            because: in_reading_order(because),
            supposed_bulbs: in_reading_order(supposed.bulbs),
            supposed_dots: in_reading_order(supposed.dots),
            inferences,
            text: words::describe(board, inference),
        }
    }

    /// The step drawn on the position before it. Of a large board, only its surroundings are shown.
    pub fn picture(&self, position: &Position) -> Picture {
        self.picture_on(&Tableau::new(position))
    }

    pub(super) fn picture_on(&self, tableau: &Tableau) -> Picture {
        let layers = [
            (&self.because, Highlight::Reason),
            (&self.supposed_bulbs, Highlight::SupposedBulb),
            (&self.supposed_dots, Highlight::SupposedDot),
            (&self.bulbs, Highlight::NewBulb),
            (&self.dots, Highlight::NewDot),
        ];
        let named = layers.iter().flat_map(|&(cells, _)| cells).copied();
        let mut picture = tableau.around(&named.collect_vec());
        for (cells, highlight) in layers {
            picture = picture.highlight(cells.iter().copied(), highlight);
        }
        picture
    }
}

fn mark(marks: &mut Marks, cells: &[usize], has_bulb: bool) {
    if has_bulb {
        marks.bulbs.extend(cells);
    } else {
        marks.dots.extend(cells);
    }
}

/// The cells that a picture of a deduction shows.
#[derive(Default)]
pub(super) struct Reasoning {
    pub because: Vec<usize>,
    pub supposed: Marks,
    pub inferences: usize,
}

impl Reasoning {
    /// A picture can show one supposition, so what an inner one leads to is left out.
    pub fn of(refutation: &Refutation) -> Self {
        let mut because = Vec::new();
        gather_reasons(refutation, &mut because);
        let mut supposed = Marks::default();
        mark(&mut supposed, &[refutation.cell], refutation.has_bulb);
        for inner in &refutation.inferences {
            mark(&mut supposed, &inner.cells, inner.has_bulb);
        }
        Self {
            because,
            supposed,
            inferences: refutation.length(),
        }
    }
}

/// Adds the clues and dark cells that a refutation rests on, at any depth.
fn gather_reasons(refutation: &Refutation, reasons: &mut Vec<usize>) {
    let (Breach::Starved(broken) | Breach::Overfull(broken) | Breach::Dark(broken)) =
        refutation.breach;
    reasons.push(broken);
    for inference in &refutation.inferences {
        match &inference.ground {
            Ground::Full(cell) | Ground::Tight(cell) | Ground::OnlyLight(cell) => {
                reasons.push(*cell);
            }
            Ground::Refuted(inner) => gather_reasons(inner, reasons),
        }
    }
}
