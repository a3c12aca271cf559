//! What a player is told.

use itertools::Itertools;

use super::words;
use crate::base::grid::Cell;
use crate::light_up::deduce::{Breach, Deduction, Ground, Inference};
use crate::light_up::{Board, Difficulty};

/// How a position stands, after any steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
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
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Advice {
    /// How the position stands.
    pub status: HintStatus,
    /// The marks that no solution agrees with, and minimal sets of the others that cannot stand
    /// together.
    pub mistakes: Vec<Cell>,
    /// Whether some of the mistakes are wrong only together with others.
    pub(super) are_joint: bool,
    /// The deductions, each from the position that those before it leave.
    pub steps: Vec<Step>,
}

/// One hint. What it adds holds in every solution that keeps the marks.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Step {
    /// `clue-full`, `clue-needs-all`, `only-light` or `supposition`.
    pub rule: &'static str,
    /// The grade of a board that needs such a step.
    #[serde(serialize_with = "crate::formats::results::by_name")]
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
    pub(super) fn of(
        board: &Board,
        Deduction {
            inference,
            difficulty,
        }: &Deduction,
    ) -> Self {
        let (rule, inferences) = match &inference.ground {
            Ground::Full(_) => ("clue-full", 0),
            Ground::Tight(_) => ("clue-needs-all", 0),
            Ground::OnlyLight(_) => ("only-light", 0),
            Ground::Refuted(refutation) => ("supposition", refutation.length()),
        };
        let (mut because, mut supposed) = (Vec::new(), [Vec::new(), Vec::new()]);
        gather(inference, &mut because, Some(&mut supposed));
        let cells = |cells: &[usize]| {
            cells
                .iter()
                .sorted()
                .dedup()
                .map(|&cell| board.size.cell(cell))
                .collect()
        };
        let (bulbs, dots) = if inference.has_bulb {
            (&inference.cells[..], &[][..])
        } else {
            (&[][..], &inference.cells[..])
        };
        Self {
            rule,
            difficulty: *difficulty,
            bulbs: cells(bulbs),
            dots: cells(dots),
            because: cells(&because),
            supposed_dots: cells(&supposed[0]),
            supposed_bulbs: cells(&supposed[1]),
            inferences,
            text: words::describe(board, inference),
        }
    }
}

/// What an inner supposition leads to is only part of the reason, since a picture can show one
/// supposition.
fn gather(inference: &Inference, because: &mut Vec<usize>, supposed: Option<&mut [Vec<usize>; 2]>) {
    let refutation = match &inference.ground {
        &(Ground::Full(cell) | Ground::Tight(cell) | Ground::OnlyLight(cell)) => {
            return because.push(cell);
        }
        Ground::Refuted(refutation) => refutation,
    };
    let (Breach::Starved(broken) | Breach::Overfull(broken) | Breach::Dark(broken)) =
        refutation.breach;
    because.push(broken);
    refutation
        .inferences
        .iter()
        .for_each(|inner| gather(inner, because, None));
    if let Some(supposed) = supposed {
        supposed[usize::from(refutation.has_bulb)].push(refutation.cell);
        refutation
            .inferences
            .iter()
            .for_each(|inner| supposed[usize::from(inner.has_bulb)].extend(&inner.cells));
    }
}
