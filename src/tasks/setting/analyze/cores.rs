//! Minimal sets of clues or marks that allow no solution.
//!
//! Dropping a clue's number or a mark never removes a solution. So an item that a core needs is
//! still needed once others have been dropped, and one pass over them is enough.

use crate::base::budget::Budget;
use crate::base::core::minimal_core;
use crate::base::finding::{Finding, Stop};
use crate::light_up::{Board, Instance, Marks, Tile};
use crate::solve::Workspace;

/// A short search never looks at the clock, so a long series of them must.
fn count<'a>(
    instance: impl Into<Instance<'a>>,
    limit: u64,
    budget: &Budget,
    workspace: &mut Workspace,
) -> Result<u64, Stop> {
    budget.check()?;
    workspace.count(instance, limit, budget, |_| ()).complete()
}

/// Clues that are unsolvable by themselves, and solvable without any one of them.
pub(super) fn clashing_clues(
    board: &Board,
    budget: &Budget,
    workspace: &mut Workspace,
) -> Finding<Vec<usize>> {
    let clues: Vec<_> = board.clues().map(|(clue, _)| clue).collect();
    let mut trial = board.clone();
    minimal_core(&clues, |kept| {
        clues
            .iter()
            .for_each(|&clue| trial.tiles[clue] = Tile::Wall);
        kept.iter()
            .for_each(|&clue| trial.tiles[clue] = board.tiles[clue]);
        Ok(count(&trial, 1, budget, workspace)? == 0)
    })
}

/// Takes minimal sets that cannot stand together out of `marks`, until a solution keeps the rest.
pub(super) fn incompatible_marks(
    board: &Board,
    mut marks: Vec<(usize, bool)>,
    budget: &Budget,
    workspace: &mut Workspace,
) -> Finding<Vec<(usize, bool)>> {
    let mut is_unsolvable = |kept: &[(usize, bool)]| {
        let marks = &kept.iter().copied().collect::<Marks>();
        Ok(count(Instance { board, marks }, 1, budget, workspace)? == 0)
    };
    Finding::of(|all: &mut Vec<_>| {
        while !marks.is_empty() && is_unsolvable(&marks)? {
            let core = minimal_core(&marks, &mut is_unsolvable).complete()?;
            marks.retain(|mark| core.binary_search(mark).is_err());
            all.extend(core);
            all.sort_unstable();
        }
        Ok(())
    })
}
