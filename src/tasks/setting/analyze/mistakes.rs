//! The marks of a position that no solution keeps.

use itertools::Itertools;

use super::cores::incompatible_marks;
use crate::base::budget::Budget;
use crate::base::finding::Finding;
use crate::light_up::Instance;
use crate::solve::{Rivals, Workspace};

#[derive(Default)]
pub(crate) struct Mistakes {
    /// The marks that are each wrong alone.
    pub single: Vec<usize>,
    /// Minimal sets of the others that cannot stand together.
    pub joint: Vec<usize>,
}

impl Mistakes {
    /// `solution` is any one of the board's, in row-major order.
    pub fn find(
        Instance { board, marks }: Instance,
        solution: &[usize],
        budget: &Budget,
        workspace: &mut Workspace,
    ) -> Finding<Self> {
        Finding::of(|mistakes: &mut Self| {
            let (mut rivals, mut possible) =
                (Rivals::of(board, solution, budget, workspace)?, Vec::new());
            for (cell, has_bulb) in marks.iter() {
                if solution.binary_search(&cell).is_ok() == has_bulb
                    || rivals.differing_at(cell)?.is_some()
                {
                    possible.push((cell, has_bulb));
                } else {
                    mistakes.single.push(cell);
                }
            }
            let together = incompatible_marks(board, possible, budget, workspace);
            mistakes.joint = together.value.iter().map(|&(cell, _)| cell).collect();
            together.complete().map(drop)
        })
    }

    pub fn all(&self) -> Vec<usize> {
        self.single.iter().merge(&self.joint).copied().collect()
    }
}
