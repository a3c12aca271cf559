//! The grade of a board that may have any number of solutions.

use super::analysis::Solvability;
use crate::base::budget::{Budget, Limits};
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::light_up::{Board, Difficulty, deduce};
use crate::models::Engine;
use crate::solve::Workspace;

/// The grade of a board, or `None` unless it has exactly one solution.
///
/// # Errors
///
/// If a solution of the native engine breaks the rules.
pub fn grade(board: &Board, limits: &Limits) -> Result<Finding<Option<Difficulty>>, Error> {
    let graded = verdict_and_grade(board, &limits.start(), &mut Workspace::default());
    Finding::of(|grade| graded.map(|(_, graded)| *grade = graded)).or_fault(Engine::Native)
}

pub(crate) fn verdict_and_grade(
    board: &Board,
    budget: &Budget,
    workspace: &mut Workspace,
) -> Result<(Solvability, Option<Difficulty>), Stop> {
    if let Some((grade, bulbs)) = deduce::finish(board, budget)? {
        workspace
            .referee
            .verify(board, &bulbs)
            .map_err(Stop::Invalid)?;
        return Ok((Solvability::Unique, Some(grade)));
    }
    let verdict = Solvability::of(workspace.count(board, 2, budget, |_| ()).complete()? as usize);
    Ok((
        verdict,
        (verdict == Solvability::Unique).then_some(Difficulty::Extreme),
    ))
}
