//! Erases the numbers that a puzzle can do without.
//!
//! One pass is enough: erasing never removes a solution and never adds a deduction, so a number
//! that was needed stays so.

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::light_up::deduce::{grade, stuck_cells};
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
    let mut erase_up_to = |hardest: Option<Difficulty>| {
        let mut rivals = Rivals::of(board, bulbs, budget, workspace)?;
        for &clue in clues {
            if rivals.erase_if_redundant(clue)?
                && let Some(hardest) = hardest
                && hardest < Difficulty::Extreme
                && !stuck_cells(rivals.board(), hardest, budget)?.is_empty()
            {
                rivals.set_wall(clue, board.tiles[clue]);
            }
        }
        Ok(rivals.board().clone())
    };
    let Some(wanted) = wanted else {
        return erase_up_to(None).map(Some);
    };
    // Grading after each number costs far more than the search for a rival, and a hard board seldom
    // needs it.
    let mut lean = erase_up_to(Some(wanted).filter(|&wanted| wanted < Difficulty::Hard))?;
    if grade(&lean, budget)? > wanted {
        lean = erase_up_to(Some(wanted))?;
    }
    Ok((grade(&lean, budget)? == wanted).then_some(lean))
}
