//! A board as a record of a data set.

use serde::Serialize;

use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::grid::Cell;
use crate::formats::Format;
use crate::light_up::{Board, Difficulty};
use crate::solve::Solver;
use crate::tasks::setting::analyze::grade;
use crate::tasks::write::Written;

/// What `generate light-up --json` says of a board, besides its text.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sample {
    /// Its rows.
    pub grid: Vec<String>,
    /// Its link to puzz.link.
    pub link: String,
    /// The bulbs of a solution, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Vec<Cell>>,
    /// Its grade, if it has exactly one solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<Difficulty>,
}

impl Sample {
    /// Solves and grades a board. What the limits leave no time for is missing.
    ///
    /// # Errors
    ///
    /// If an engine's answer breaks the rules.
    pub fn of(board: &Board, limits: &Limits) -> Result<Self, Error> {
        let puzzle = board.clone().into();
        let written = |format| Written::puzzle(format, &puzzle).map(|written| written.text);
        Ok(Self {
            grid: written(Format::Text)?.lines().map(String::from).collect(),
            link: written(Format::PuzzLink)?.trim_end().to_owned(),
            solution: Solver::new().limits(limits.clone()).solve(&puzzle)?.bulbs(),
            difficulty: grade(board, limits)?.into_value(),
        })
    }
}
