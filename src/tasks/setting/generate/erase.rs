//! Erases the numbers that a puzzle can do without.
//!
//! A number stays if the solution is not unique without it, or if the deductions of the grade need
//! it. All that uniqueness allows are erased first, and those that the grade needs are put back.
//! Erasing never adds a deduction, so those stay needed. But with them back, others may be spare,
//! so this goes round until none has to be put back.

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::light_up::deduce::{grade, needed_clues};
use crate::light_up::{Board, Difficulty};
use crate::solve::{Rivals, Workspace};

/// Tries each of `clues` in turn, on a board whose only solution is `bulbs` and that is no harder
/// than `wanted`. Gives `None` if it stays easier.
pub(super) fn erase_clues(
    board: &Board,
    bulbs: &[usize],
    clues: &[usize],
    wanted: Option<Difficulty>,
    budget: &Budget,
    workspace: &mut Workspace,
) -> Result<Option<Board>, Stop> {
    let mut rivals = Rivals::of(board, bulbs, budget, workspace)?;
    let mut in_question = clues.to_vec();
    loop {
        let before = rivals.board().clone();
        let mut erased = Vec::new();
        for clue in std::mem::take(&mut in_question) {
            if rivals.erase_if_redundant(clue)? {
                erased.push(clue);
            } else {
                in_question.push(clue);
            }
        }
        let needed = match wanted {
            Some(grade) if grade < Difficulty::Extreme && !erased.is_empty() => {
                needed_clues(&before, &erased, grade, budget)?
            }
            _ => Vec::new(),
        };
        if needed.is_empty() {
            break;
        }
        for clue in needed {
            rivals.set_wall(clue, board.tiles[clue]);
        }
    }
    let lean = rivals.board().clone();
    match wanted {
        Some(wanted) if grade(&lean, budget)? != wanted => Ok(None),
        _ => Ok(Some(lean)),
    }
}
