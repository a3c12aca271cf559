//! Finds where a board is loose, and which clues clash or could go.

use std::time::Duration;

use super::cores::{clashing, incompatible_marks};
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::Finding;
use crate::base::grid::Cell;
use crate::base::platform::Instant;

use crate::light_up::{Board, Position};
use crate::models::Engine;

use crate::solve::{Rivals, Workspace};

/// How many solutions a board has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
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
        [Self::None, Self::Unique, Self::Multiple][solutions.min(2)]
    }
}

/// What [`analyze`] finds. All lists are in reading order. Stopped work leaves them short, but what
/// they have is right.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Analysis {
    /// How many solutions there are.
    pub verdict: Solvability,
    /// The bulbs of no solution, of the only one, or of two.
    pub solutions: Vec<Vec<Cell>>,
    /// The cells that hold a bulb in some solutions and not in others.
    pub ambiguous: Vec<Cell>,
    /// Clues that are unsolvable by themselves, and solvable without any one of them.
    pub clashing: Vec<Cell>,
    /// The clues that can be erased, each alone, with the solution staying unique.
    pub redundant: Vec<Cell>,
    /// The marks that no solution agrees with, and minimal sets of the others that cannot stand together.
    pub mistakes: Vec<Cell>,
    /// The time taken.
    pub elapsed: Duration,
}

/// Reports where a board is loose, which clues clash or could go, and which marks are mistakes.
///
/// # Errors
///
/// If a solution of the native engine breaks the rules.
pub fn analyze(position: &Position, limits: &Limits) -> Result<Finding<Analysis>, Error> {
    let start = Instant::now();
    let (board, budget, workspace) = (&position.board, &limits.since(start), &mut Workspace::default());
    let finding = Finding::of(|analysis: &mut Analysis| {
        let keep = |list: &mut Vec<Cell>, found: Finding<Vec<usize>>| {
            *list = board.size.cells(&found.value);
            found.complete()
        };
        let found = workspace.two_solutions(board, budget);
        analysis.solutions = found.value.iter().map(|bulbs| board.size.cells(bulbs)).collect();
        let solutions = found.complete()?;
        analysis.verdict = Solvability::of(solutions.len());
        let mut varying = Vec::new();
        match &solutions[..] {
            [] => _ = keep(&mut analysis.clashing, clashing(board, budget, workspace))?,
            [only] => _ = keep(&mut analysis.redundant, redundant(board, Rivals::of(board, only, budget, workspace)?))?,
            [first, ..] => {
                varying = keep(&mut analysis.ambiguous, ambiguous(board, Rivals::of(board, first, budget, workspace)?))?
            }
        }
        let is_possible = |&(cell, has_bulb): &(usize, bool)| {
            varying.binary_search(&cell).is_ok()
                || solutions.first().is_some_and(|bulbs| bulbs.binary_search(&cell).is_ok() == has_bulb)
        };
        let (possible, impossible): (Vec<_>, Vec<_>) = position.marks.iter().partition(is_possible);
        let together = incompatible_marks(board, possible, budget, workspace);
        let all = together.map(|together| itertools::merge(impossible, together).map(|(cell, _)| cell).collect());
        keep(&mut analysis.mistakes, all).map(drop)
    });
    finding.map(|analysis| Analysis { elapsed: start.elapsed(), ..analysis }).or_fault(Engine::Native)
}

fn ambiguous(board: &Board, mut rivals: Rivals) -> Finding<Vec<usize>> {
    let varies = Finding::starting_with(vec![false; board.size.area()], |varies| {
        for cell in board.whites() {
            if !varies[cell] {
                rivals.differing_at(cell)?.into_iter().flatten().for_each(|change| varies[change] = true);
            }
        }
        Ok(())
    });
    varies.map(|varies| board.whites().filter(|&cell| varies[cell]).collect())
}

fn redundant(board: &Board, mut rivals: Rivals) -> Finding<Vec<usize>> {
    Finding::of(|redundant: &mut Vec<usize>| {
        for (clue, _) in board.clues() {
            if rivals.erase_if_redundant(clue)? {
                redundant.push(clue);
                rivals.set_wall(clue, board.tiles[clue]);
            }
        }
        Ok(())
    })
}
