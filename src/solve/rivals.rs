//! The *rivals* of a known solution: the board's other ones.
//!
//! Most rivals differ from the known solution in a few cells. So one is first looked for nearby, by
//! a [`Repair`], and the rules replay it only where it differs. If that settles nothing, the whole
//! board is searched.

use itertools::Itertools;

use super::workspace::Workspace;
use crate::base::budget::Budget;
use crate::base::finding::{Finding, Stop};
use crate::light_up::native::{Repair, Repaired};
use crate::light_up::rules::verify_changes;
use crate::light_up::{Board, Instance, Marks, Tile};

pub(crate) struct Rivals<'a> {
    board: Board,
    marks: Marks,
    /// The known solution, for each cell.
    has_bulb: Vec<bool>,
    repair: Repair,
    budget: &'a Budget,
    workspace: &'a mut Workspace,
}

impl<'a> Rivals<'a> {
    /// Fails unless the bulbs are a solution. Rivals keep the marks, as the bulbs must.
    pub fn of<'b>(
        instance: impl Into<Instance<'b>>,
        bulbs: &[usize],
        budget: &'a Budget,
        workspace: &'a mut Workspace,
    ) -> Result<Self, Stop> {
        let Instance { board, marks } = instance.into();
        workspace
            .referee
            .verify(board, bulbs)
            .map_err(Stop::Invalid)?;
        let mut has_bulb = vec![false; board.size.area()];
        for &bulb in bulbs {
            has_bulb[bulb] = true;
        }
        let mut repair = Repair::new(board, &has_bulb);
        for (cell, _) in marks.iter() {
            repair.keep(cell);
        }
        Ok(Self {
            board: board.clone(),
            marks: marks.clone(),
            repair,
            has_bulb,
            budget,
            workspace,
        })
    }

    /// With the clues as they now are.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cells that hold a bulb in some solutions and not in others.
    pub fn varying_cells(&mut self) -> Finding<Vec<usize>> {
        let varies = Finding::starting_with(vec![false; self.has_bulb.len()], |varies| {
            for cell in 0..varies.len() {
                if self.board.is_white(cell)
                    && !varies[cell]
                    && let Some(changes) = self.differing_at(cell)?
                {
                    for change in changes {
                        varies[change] = true;
                    }
                }
            }
            Ok(())
        });
        varies.map(|varies| self.board.whites().filter(|&cell| varies[cell]).collect())
    }

    /// All the cells in which a rival differs, if there is one that differs in this white cell.
    pub fn differing_at(&mut self, cell: usize) -> Result<Option<Vec<usize>>, Stop> {
        match self.repair.differing_at(cell, self.budget)? {
            Repaired::Impossible => Ok(None),
            Repaired::Undecided => self.search_whole_board(cell),
            Repaired::Changes(changes) => {
                self.budget.check()?;
                let referee = &mut self.workspace.referee;
                verify_changes(referee, &self.board, &self.has_bulb, &changes)
                    .map_err(Stop::Invalid)?;
                Ok(Some(changes))
            }
        }
    }

    fn search_whole_board(&mut self, cell: usize) -> Result<Option<Vec<usize>>, Stop> {
        let opposite = (cell, !self.has_bulb[cell]);
        let instance = Instance {
            board: &self.board,
            marks: &self.marks.iter().merge([opposite]).collect(),
        };
        let Some(rival) = self.workspace.one_solution(instance, self.budget)? else {
            return Ok(None);
        };
        let mut differs = self.has_bulb.clone();
        for bulb in rival {
            differs[bulb] = !differs[bulb];
        }
        Ok(Some(
            self.board.whites().filter(|&cell| differs[cell]).collect(),
        ))
    }

    /// Sets a wall to a clue of the first board, or to none.
    pub fn set_wall(&mut self, wall: usize, tile: Tile) {
        self.board.tiles[wall] = tile;
        self.repair.set_erased(wall, tile == Tile::Wall);
    }

    /// Erases a clue of a board with one solution, unless that gives a rival. A rival would have to
    /// break the clue, and so differ on one of its sides.
    pub fn erase_if_redundant(&mut self, clue: usize) -> Result<bool, Stop> {
        let number = self.board.tiles[clue];
        self.set_wall(clue, Tile::Wall);
        for side in self.board.size.neighbours(clue) {
            if self.board.is_white(side) && self.differing_at(side)?.is_some() {
                self.set_wall(clue, number);
                return Ok(false);
            }
        }
        Ok(true)
    }
}
