//! Finds where a board is loose, and which clues clash or could go.
//!
//! It rests on one fact: erasing a number never removes a solution. So a board without numbers is
//! solvable, and a clue that a clash needs is still needed once others have been erased.

use std::time::Duration;

use crate::base::budget::{Budget, Limits};
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::grid::Cell;
use crate::base::platform::Instant;

use crate::light_up::{Board, Marks, Position, Tile};
use crate::models::Engine;

use crate::solve::{Workspace, replaying};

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

/// What [`analyze`] finds. All lists are in reading order.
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
    /// The marks that no solution agrees with.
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
    let found = examine(&position.board, &position.marks, &limits.since(start), &mut Workspace::default());
    let finding = Finding::of(|analysis| found.map(|found| *analysis = found));
    finding.map(|analysis| Analysis { elapsed: start.elapsed(), ..analysis }).or_fault(Engine::Native)
}

fn examine(board: &Board, marks: &Marks, budget: &Budget, workspace: &mut Workspace) -> Result<Analysis, Stop> {
    let solutions = workspace.two_solutions(board, budget).complete()?;
    let [mut varying, mut clashes, mut spare] = [const { Vec::new() }; 3];
    match solutions.len() {
        0 => clashes = clashing(board, budget, workspace)?,
        1 => spare = redundant(board, budget, workspace)?,
        _ => varying = ambiguous(board, budget, workspace)?,
    }
    let is_possible = |cell: &usize, has_bulb: bool| {
        varying.binary_search(cell).is_ok()
            || solutions.first().is_some_and(|bulbs| bulbs.binary_search(cell).is_ok() == has_bulb)
    };
    let wrong_bulbs = marks.bulbs.iter().filter(|bulb| !is_possible(bulb, true));
    let wrong_dots = marks.dots.iter().filter(|dot| !is_possible(dot, false));
    Ok(Analysis {
        verdict: Solvability::of(solutions.len()),
        solutions: solutions.iter().map(|bulbs| board.size.cells(bulbs)).collect(),
        ambiguous: board.size.cells(&varying),
        clashing: board.size.cells(&clashes),
        redundant: board.size.cells(&spare),
        mistakes: itertools::merge(wrong_bulbs, wrong_dots).map(|&cell| board.size.cell(cell)).collect(),
        elapsed: Duration::ZERO,
    })
}

fn ambiguous(board: &Board, budget: &Budget, workspace: &mut Workspace) -> Result<Vec<usize>, Stop> {
    let Workspace { native, referee, .. } = workspace;
    replaying(board, referee, |replay| native.varying_cells(board, budget, |bulbs| _ = replay(bulbs)))
}

/// A short search never looks at the clock, so a long series of them must.
fn count(board: &Board, limit: u64, budget: &Budget, workspace: &mut Workspace) -> Result<u64, Stop> {
    budget.check()?;
    workspace.count(board, limit, budget, |_| ())
}

fn redundant(board: &Board, budget: &Budget, workspace: &mut Workspace) -> Result<Vec<usize>, Stop> {
    let mut trial = board.clone();
    let mut redundant = Vec::new();
    for (clue, _) in board.clues() {
        trial.tiles[clue] = Tile::Wall;
        if count(&trial, 2, budget, workspace)? == 1 {
            redundant.push(clue);
        }
        trial.tiles[clue] = board.tiles[clue];
    }
    Ok(redundant)
}

/// Erases whole groups of clues while the board stays unsolvable, and halves a group that it needs.
fn clashing(board: &Board, budget: &Budget, workspace: &mut Workspace) -> Result<Vec<usize>, Stop> {
    let clues: Vec<_> = board.clues().map(|(clue, _)| clue).collect();
    let mut trial = board.clone();
    let mut groups = vec![clues.as_slice()];
    while let Some(group) = groups.pop() {
        group.iter().for_each(|&clue| trial.tiles[clue] = Tile::Wall);
        if count(&trial, 1, budget, workspace)? > 0 {
            group.iter().for_each(|&clue| trial.tiles[clue] = board.tiles[clue]);
            if group.len() > 1 {
                groups.extend(group.chunks(group.len().div_ceil(2)));
            }
        }
    }
    Ok(trial.clues().map(|(clue, _)| clue).collect())
}
