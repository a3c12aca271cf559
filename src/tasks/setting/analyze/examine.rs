//! Finds where a board is loose, and which clues clash or could go.
//!
//! A search for two solutions gives the verdict, and the verdict says what is worth finding next.
//! Each result goes into the report as soon as it is known, so stopped work keeps it.

use super::analysis::{Analysis, Solvability};
use super::cores::clashing_clues;
use super::mistakes::Mistakes;
use crate::base::budget::{Budget, Limits};
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::system::platform::Instant;
use crate::light_up::{Board, Position, deduce, native::decompose};
use crate::models::Engine;
use crate::solve::{Rivals, Workspace};

/// The exact count is only a bonus, so it is not tried with more ambiguous cells than this.
const MOST_COUNTED_CELLS: usize = 1000;
/// Nor if its tables would have more rows than this.
const MOST_COUNTED_ROWS: f64 = 1e6;

/// Reports where a board is loose, which clues clash or could go, and which marks are mistakes.
///
/// # Errors
///
/// If a solution of the native engine breaks the rules.
pub fn analyze(position: &Position, limits: &Limits) -> Result<Finding<Analysis>, Error> {
    let start = Instant::now();
    let mut examiner = Examiner {
        position,
        board: &position.board,
        budget: &limits.since(start),
        workspace: Workspace::default(),
    };
    let mut finding = Finding::of(|analysis| examiner.examine(analysis));
    finding.value.is_complete = finding.stop.is_none();
    finding.value.elapsed = start.elapsed();
    finding.or_fault(Engine::Native)
}

struct Examiner<'a> {
    position: &'a Position,
    board: &'a Board,
    budget: &'a Budget,
    workspace: Workspace,
}

impl Examiner<'_> {
    fn examine(&mut self, analysis: &mut Analysis) -> Result<(), Stop> {
        let found = self.workspace.two_solutions(self.board, self.budget);
        for bulbs in &found.value {
            analysis.solutions.push(self.board.size.cells(bulbs));
        }
        let solutions = found.complete()?;
        analysis.verdict = Solvability::of(solutions.len());
        match &solutions[..] {
            [] => return self.examine_unsolvable(analysis),
            [only] => self.examine_unique(only, analysis)?,
            [first, ..] => self.examine_ambiguous(first, analysis)?,
        }
        self.examine_marks(&solutions[0], analysis)
    }

    fn examine_unsolvable(&mut self, analysis: &mut Analysis) -> Result<(), Stop> {
        let size = self.board.size;
        analysis.digits = Some("0".to_owned());
        let marks = self.position.marks.iter();
        analysis.mistakes = marks.map(|(cell, _)| size.cell(cell)).collect();
        let clashing = clashing_clues(self.board, self.budget, &mut self.workspace);
        analysis.clashing = size.cells(&clashing.value);
        clashing.complete()?;
        Ok(())
    }

    fn examine_unique(&mut self, solution: &[usize], analysis: &mut Analysis) -> Result<(), Stop> {
        let board = self.board;
        analysis.digits = Some("1".to_owned());
        let mut rivals = Rivals::of(board, solution, self.budget, &mut self.workspace)?;
        analysis.difficulty = Some(deduce::grade(board, self.budget)?);
        for (clue, _) in board.clues() {
            if rivals.erase_if_redundant(clue)? {
                analysis.redundant.push(board.size.cell(clue));
                // Each clue is judged with all the others in place.
                rivals.set_wall(clue, board.tiles[clue]);
            }
        }
        Ok(())
    }

    fn examine_ambiguous(
        &mut self,
        solution: &[usize],
        analysis: &mut Analysis,
    ) -> Result<(), Stop> {
        let board = self.board;
        let varying =
            Rivals::of(board, solution, self.budget, &mut self.workspace)?.varying_cells();
        analysis.ambiguous = board.size.cells(&varying.value);
        varying.complete()?;
        if analysis.ambiguous.len() <= MOST_COUNTED_CELLS
            && let Ok(count) = decompose::count(board.into(), MOST_COUNTED_ROWS, self.budget)
        {
            analysis.digits = Some(count.to_string());
        }
        Ok(())
    }

    fn examine_marks(&mut self, solution: &[usize], analysis: &mut Analysis) -> Result<(), Stop> {
        if self.position.marks.is_empty() {
            return Ok(());
        }
        let instance = self.position.into();
        let mistakes = Mistakes::find(instance, solution, self.budget, &mut self.workspace);
        analysis.mistakes = self.board.size.cells(&mistakes.value.all());
        mistakes.complete()?;
        Ok(())
    }
}
