//! Finds where a board is loose, and which clues clash or could go.

use std::time::Duration;

use super::cores::clashing;
use super::mistakes::Mistakes;
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::Finding;
use crate::base::grid::Cell;
use crate::base::platform::Instant;

use crate::light_up::{Board, Difficulty, Position, deduce, native::decompose};
use crate::models::Engine;

use crate::solve::{Rivals, Workspace};

/// The exact count is tried with at most so many ambiguous cells, and for so many rows of a table.
const MOST_COUNTED_CELLS: usize = 1000;
const CHEAP_COUNT: f64 = 1e6;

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
    /// The marks that no solution agrees with, and minimal sets of the others that cannot stand
    /// together.
    pub mistakes: Vec<Cell>,
    /// The grade of a board with one solution.
    pub difficulty: Option<Difficulty>,
    /// The number of solutions in decimal, where that is cheap to find.
    pub digits: Option<String>,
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
    let (board, budget, workspace) = (
        &position.board,
        &limits.since(start),
        &mut Workspace::default(),
    );
    let finding = Finding::of(|analysis: &mut Analysis| {
        let keep = |list: &mut Vec<Cell>, found: Finding<Vec<usize>>| {
            *list = board.size.cells(&found.value);
            found.complete().map(drop)
        };
        let found = workspace.two_solutions(board, budget);
        analysis.solutions = found
            .value
            .iter()
            .map(|bulbs| board.size.cells(bulbs))
            .collect();
        let solutions = found.complete()?;
        analysis.verdict = Solvability::of(solutions.len());
        analysis.digits = (solutions.len() < 2).then(|| solutions.len().to_string());
        let Some(solution) = solutions.first() else {
            analysis.mistakes = position
                .marks
                .iter()
                .map(|(cell, _)| board.size.cell(cell))
                .collect();
            return keep(&mut analysis.clashing, clashing(board, budget, workspace));
        };
        let mut rivals = Rivals::of(board, solution, budget, workspace)?;
        if solutions.len() == 1 {
            analysis.difficulty = Some(deduce::grade(board, budget)?);
            keep(&mut analysis.redundant, redundant(board, rivals))?;
        } else {
            keep(&mut analysis.ambiguous, rivals.varying_cells())?;
            let is_worth_trying = analysis.ambiguous.len() <= MOST_COUNTED_CELLS;
            let count =
                is_worth_trying.then(|| decompose::count(board.into(), CHEAP_COUNT, budget).ok());
            analysis.digits = count.flatten().map(|count| count.to_string());
        }
        if position.marks.is_empty() {
            return Ok(());
        }
        keep(
            &mut analysis.mistakes,
            Mistakes::find(position.into(), solution, budget, workspace).map(|found| found.all()),
        )
    });
    finding
        .map(|analysis| Analysis {
            elapsed: start.elapsed(),
            ..analysis
        })
        .or_fault(Engine::Native)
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
