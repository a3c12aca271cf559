//! The request for Light Up puzzles.

use super::series::{Series, require_share};
use super::setter::{self, Request};
use super::symmetry::Symmetry;
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::Finding;
use crate::base::grid::Size;
use crate::light_up::{Board, Difficulty};
use crate::models::Engine;
use crate::solve::Workspace;
use crate::tasks::setting::analyze::Solvability;

/// Makes Light Up puzzles.
///
/// By default they have one solution, no redundant clue, and 20% walls that are the same upside
/// down.
#[derive(Clone, Debug)]
pub struct BoardGenerator(Request);

impl BoardGenerator {
    /// A generator of boards of this size.
    pub fn new(rows: usize, columns: usize) -> Self {
        let (size, symmetry) = (Size::new(rows, columns), Symmetry::HalfTurn);
        Self(Request {
            size,
            walls: 0.2,
            symmetry,
            solutions: Solvability::Unique,
            keep_clues: false,
            difficulty: None,
        })
    }

    /// The share of cells that are walls, from 0 to 1.
    #[must_use]
    pub fn walls(self, walls: f64) -> Self {
        Self(Request { walls, ..self.0 })
    }

    /// How the walls repeat.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self(Request { symmetry, ..self.0 })
    }

    /// Makes test data with no solution, or with several.
    #[must_use]
    pub fn solutions(self, solutions: Solvability) -> Self {
        Self(Request {
            solutions,
            ..self.0
        })
    }

    /// Whether to leave redundant clues in, which makes easier puzzles.
    #[must_use]
    pub fn keep_clues(self, keep_clues: bool) -> Self {
        Self(Request {
            keep_clues,
            ..self.0
        })
    }

    /// Asks for this grade. A clue then stays if the puzzle would be harder without it.
    #[must_use]
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self(Request {
            difficulty: Some(difficulty),
            ..self.0
        })
    }

    /// `count` puzzles. A seed gives the same ones within one version. The time limit is for each.
    ///
    /// # Errors
    ///
    /// If the size, the share of walls, the symmetry or the number of solutions is impossible.
    pub fn series(&self, seed: u64, count: u64, limits: &Limits) -> Result<Series, Error> {
        let request @ Request { size, walls, .. } = self.0;
        Board::checked_size(size.rows, size.columns)?;
        require_share(walls, "walls")?;
        if request.symmetry == Symmetry::QuarterTurn && size.rows != size.columns {
            return Err(Error::usage(format!(
                "quarter-turn symmetry needs a square, and the size is {size}"
            )));
        }
        if request.difficulty.is_some()
            && (request.keep_clues || request.solutions != Solvability::Unique)
        {
            return Err(Error::usage(
                "a difficulty is for boards with one solution, and chooses their clues itself",
            ));
        }
        let grade = request
            .difficulty
            .map(|grade| format!(" of the grade {grade}"))
            .unwrap_or_default();
        let wanted = match request.solutions {
            Solvability::None => "no solution",
            Solvability::Unique => "exactly one solution",
            Solvability::Multiple => "several solutions",
            Solvability::Unknown => {
                return Err(Error::usage(
                    "a generator cannot aim at an unknown number of solutions",
                ));
            }
        };
        let mut workspace = Workspace::default();
        let make = move |rng: &mut _, budget| match setter::make(
            rng,
            request,
            budget,
            &mut workspace,
        ) {
            Ok(Some(board)) => Ok(Finding::finished(Some(board.into()))),
            Ok(None) => Err(Error::usage(format!(
                "found no {size} board with {:.0}% walls and {wanted}{grade}; try another --walls or --symmetry",
                walls * 100.0
            ))),
            Err(stop) => Finding::stopped(stop).or_fault(Engine::Native),
        };
        Ok(Series::new(seed, count, limits, Box::new(make)))
    }
}
