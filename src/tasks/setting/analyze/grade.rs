//! The grade of a board that may have any number of solutions.

use std::fmt;

use serde::Serialize;

use super::analysis::Solvability;
use crate::base::budget::{Budget, Limits};
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::light_up::{Board, Difficulty, deduce};
use crate::models::Engine;
use crate::solve::Workspace;

/// A board's grade, with its verdict. It displays as the grade, or as the verdict if there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Grading {
    /// How many solutions the board has.
    pub verdict: Solvability,
    /// Its grade, if it has exactly one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<Difficulty>,
}

impl Grading {
    /// Deductions that finish a board also show that it is unique, so most boards need no search.
    fn of(board: &Board, budget: &Budget, workspace: &mut Workspace) -> Result<Self, Stop> {
        if let Some((difficulty, bulbs)) = deduce::finish(board, budget)? {
            workspace
                .referee
                .verify(board, &bulbs)
                .map_err(Stop::Invalid)?;
            return Ok(Self {
                verdict: Solvability::Unique,
                difficulty: Some(difficulty),
            });
        }
        let solutions = workspace.count(board, 2, budget, |_| ()).complete()?;
        Ok(Self {
            verdict: Solvability::of(solutions as usize),
            difficulty: (solutions == 1).then_some(Difficulty::Extreme),
        })
    }
}

impl fmt::Display for Grading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.difficulty {
            Some(difficulty) => difficulty.fmt(f),
            None => self.verdict.fmt(f),
        }
    }
}

/// The grade of a board, or `None` unless it has exactly one solution.
///
/// # Errors
///
/// If a solution of the native engine breaks the rules.
pub fn grade(board: &Board, limits: &Limits) -> Result<Finding<Option<Difficulty>>, Error> {
    let grading = grade_in(board, limits, &mut Workspace::default())?;
    Ok(grading.map(|grading| grading.difficulty))
}

/// As [`grade`], but it also says why a board has no grade, and reuses a workspace's memory.
///
/// # Errors
///
/// If a solution of the native engine breaks the rules.
pub fn grade_in(
    board: &Board,
    limits: &Limits,
    workspace: &mut Workspace,
) -> Result<Finding<Grading>, Error> {
    match Grading::of(board, &limits.start(), workspace) {
        Ok(grading) => Ok(Finding::finished(grading)),
        Err(stop) => Finding::stopped(stop).or_fault(Engine::Native),
    }
}
