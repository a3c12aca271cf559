//! Splits what the first inferences leave open into parts that cannot affect one another.
//!
//! Every rule that is not yet met ties runs together: through an open cell, through a cell that one
//! of two undecided runs must light, or through the open sides of a clue. A part is a connected set
//! of runs under those ties. A nogood is derived from the rules of one part, so it stays within it.

use std::ops::Range;

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};
use crate::light_up::native::opening::axis::ROW;
use crate::light_up::native::propagation::layout::{Layout, Run, Var};
use crate::light_up::native::propagation::trail::{Trail, Value};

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
pub(crate) struct Parts {
    list: Vec<Part>,
    /// The part being searched.
    current: Part,
    /// The open cells, part by part, in the order in which to try bulbs on them.
    cells: Vec<Var>,
    runs: Vec<Var>,
    /// For each variable, and then for each clue.
    is_taken: Vec<bool>,
    pacer: Pacer,
}

impl Parts {
    pub fn split(&mut self, layout: &Layout, trail: &Trail, budget: &Budget) -> Result<(), Stop> {
        self.list.clear();
        self.cells.clear();
        self.runs.clear();
        if !trail.values.contains(&Value::Open) {
            return Ok(());
        }
        self.is_taken.clear();
        self.is_taken
            .resize(layout.variables() + layout.clues.len(), false);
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

    fn grow(
        &mut self,
        seed: Var,
        layout: &Layout,
        trail: &Trail,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (first_cell, first_run) = (self.cells.len(), self.runs.len());
        self.take(seed);
        let mut next = first_run;
        while let Some(&run) = self.runs.get(next) {
            next += 1;
            self.pacer.charge_clock(
                Work::items(1 + usize::from(layout.run(run).candidates % Run::HAS_BULB)),
                budget,
            )?;
            let is_row = layout.run(run).axis() == ROW;
            for (cell, across) in layout.crossings(run) {
                if trail.is_open(cell) || (trail.is_open(run) && trail.is_open(across)) {
                    self.take(across);
                }
                if is_row && trail.is_open(cell) {
                    self.cells.push(cell);
                    for clue in layout.clues_beside(cell) {
                        self.take_sides(clue, layout, trail);
                    }
                }
            }
        }
        for stretch in self.cells[first_cell..].chunks_mut(STRETCH) {
            itertools::partition(stretch, |&cell| {
                layout.squares[cell as usize].clue_count != 0
            });
        }
        self.list.push(Part {
            cells: first_cell..self.cells.len(),
            runs: first_run..self.runs.len(),
        });
        Ok(())
    }

    fn take_sides(&mut self, clue: u32, layout: &Layout, trail: &Trail) {
        if !std::mem::replace(&mut self.is_taken[layout.variables() + clue as usize], true) {
            for side in layout
                .clue(clue)
                .sides
                .into_iter()
                .filter(|&side| trail.is_open(side))
            {
                self.take(layout.runs_through(side)[ROW]);
            }
        }
    }

    #[inline]
    fn take(&mut self, run: Var) {
        if !std::mem::replace(&mut self.is_taken[run as usize], true) {
            self.runs.push(run);
        }
    }
}
