//! Splits what the first inferences leave open into parts that cannot affect one another.
//!
//! Every rule that is not yet met ties runs together: through an open cell, through a cell that one
//! of two undecided runs must light, or through the open sides of a clue. A part is a connected set
//! of runs under those ties. A nogood is derived from the rules of one part, so it stays within it.

use std::ops::Range;

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};
use crate::light_up::native::opening::ROW;
use crate::light_up::native::propagation::{Layout, Trail, Var};

/// Cells beside clues are tried first, since they are the most constrained, but only within a
/// stretch of this many: on a large board, decisions that are close in time must be close on the
/// board too.
const STRETCH: usize = 512;

/// Ranges of the lists in [`Parts`].
#[derive(Clone, Default)]
struct Part {
    cells: Range<usize>,
    runs: Range<usize>,
}

#[derive(Default)]
pub(super) struct Parts {
    list: Vec<Part>,
    /// The part being searched.
    current: Part,
    /// The open cells, part by part, in the order in which to try bulbs on them.
    cells: Vec<Var>,
    runs: Vec<Var>,
    /// Whether a part has it: for each variable, and then for each clue.
    is_taken: Vec<bool>,
    pacer: Pacer,
}

impl Parts {
    pub fn split(&mut self, layout: &Layout, trail: &Trail, budget: &Budget) -> Result<(), Stop> {
        self.list.clear();
        self.cells.clear();
        self.runs.clear();
        if trail.is_complete() {
            return Ok(());
        }
        self.is_taken.clear();
        self.is_taken
            .resize(layout.variables() + layout.clues().len(), false);
        for cell in layout.cells().filter(|&cell| trail.is_open(cell)) {
            let seed = layout.runs_through(cell)[ROW];
            if !self.is_taken[seed as usize] {
                self.grow(seed, layout, trail, budget)?;
            }
        }
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub fn select(&mut self, part: usize) {
        self.current = self.list[part].clone();
    }

    /// The cells of the current part.
    pub fn cells(&self) -> &[Var] {
        &self.cells[self.current.cells.clone()]
    }

    /// The runs of the current part.
    pub fn runs(&self) -> &[Var] {
        &self.runs[self.current.runs.clone()]
    }

    /// Moves some cells to the front of the current part.
    pub fn try_first(&mut self, is_favoured: impl Fn(Var) -> bool) {
        itertools::partition(&mut self.cells[self.current.cells.clone()], |&cell| {
            is_favoured(cell)
        });
    }

    /// Adds the part of a run, by a breadth-first search along the ties.
    fn grow(
        &mut self,
        seed: Var,
        layout: &Layout,
        trail: &Trail,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let first_cell = self.cells.len();
        let first_run = self.runs.len();
        self.take_run(seed);
        let mut next = first_run;
        while let Some(&run) = self.runs.get(next) {
            next += 1;
            let work = Work::items(1 + layout.run(run).candidates());
            self.pacer.charge_clock(work, budget)?;
            self.follow_ties(run, layout, trail);
        }
        for stretch in self.cells[first_cell..].chunks_mut(STRETCH) {
            itertools::partition(stretch, |&cell| layout.clue_count_beside(cell) > 0);
        }
        self.list.push(Part {
            cells: first_cell..self.cells.len(),
            runs: first_run..self.runs.len(),
        });
        Ok(())
    }

    /// Takes the runs that are tied to this one. An open cell comes with its row, and so only once.
    fn follow_ties(&mut self, run: Var, layout: &Layout, trail: &Trail) {
        let is_row = layout.run(run).axis() == ROW;
        for (cell, across) in layout.crossings(run) {
            if trail.is_open(cell) || (trail.is_open(run) && trail.is_open(across)) {
                self.take_run(across);
            }
            if is_row && trail.is_open(cell) {
                self.cells.push(cell);
                for clue in layout.clues_beside(cell) {
                    self.take_clue(clue, layout, trail);
                }
            }
        }
    }

    fn take_clue(&mut self, clue: u32, layout: &Layout, trail: &Trail) {
        let is_taken = &mut self.is_taken[layout.variables() + clue as usize];
        if *is_taken {
            return;
        }
        *is_taken = true;
        for side in layout.clue(clue).sides {
            if trail.is_open(side) {
                self.take_run(layout.runs_through(side)[ROW]);
            }
        }
    }

    #[inline]
    fn take_run(&mut self, run: Var) {
        if !self.is_taken[run as usize] {
            self.is_taken[run as usize] = true;
            self.runs.push(run);
        }
    }
}
