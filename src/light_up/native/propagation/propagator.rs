//! The rules as inferences on the grid.
//!
//! A run is true exactly when it holds a bulb, it holds at most one, and of the two runs through a
//! white cell at least one is true. Together with the clues that is the whole puzzle, so an
//! assignment that is complete and free of clashes is a solution.

use crate::light_up::native::opening::Opening;
use crate::light_up::native::propagation::layout::{Clue, Layout, Run, Var};
use crate::light_up::native::propagation::nogoods::{Nogoods, Retention};
use crate::light_up::native::propagation::trail::{Clash, Fact, Reason, Trail, Value};

/// The assignment and the constraints on it. Nothing else changes them, so the counts of the runs
/// and the watches of the nogoods stay in step with the trail.
#[derive(Default)]
pub(crate) struct Propagator {
    layout: Layout,
    trail: Trail,
    nogoods: Nogoods,
    work: u64,
}

impl Propagator {
    /// Takes what the opening left. Returns false if it plainly has no solution.
    pub fn load(&mut self, opening: &Opening) -> bool {
        self.lay_out(opening);
        self.start()
    }

    /// The same without the first conclusions. A rule is then first looked at when one of its
    /// variables is set.
    pub fn lay_out(&mut self, opening: &Opening) {
        self.work = 0;
        self.layout.load(opening);
        self.trail.load(&self.layout);
        self.nogoods.load(self.layout.variables());
    }

    /// Changes a clue, and opens every variable and forgets every nogood.
    pub fn replace_clue(&mut self, index: usize, clue: Clue) {
        self.layout.clues[index] = clue;
        for (place, fact) in self.trail.facts().iter().enumerate() {
            if place < self.trail.head && self.layout.is_cell(fact.var()) {
                self.layout.count_cell(fact.var(), fact.holds(), true);
            }
        }
        self.trail.clear();
        self.nogoods.load(self.layout.variables());
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    pub fn nogoods(&self) -> &Nogoods {
        &self.nogoods
    }

    /// The facts propagated on this board, and what was charged: a clock that is the same on every
    /// run.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Counts other work as that many facts.
    pub fn charge(&mut self, work: usize) {
        self.work += work as u64;
    }

    pub fn decide(&mut self, fact: Fact) {
        self.trail.level_starts.push(self.trail.len);
        self.trail.set(fact, Reason::Given);
    }

    /// Undoes the levels above `level`, but keeps what was set for good. `undone` sees each fact
    /// that goes.
    #[inline(always)]
    pub fn backtrack(&mut self, level: u32, mut undone: impl FnMut(Fact)) {
        let start = self.trail.level_starts[level as usize];
        let mut kept = start;
        for index in start..self.trail.len {
            let fact = self.trail.facts()[index];
            let var = fact.var();
            if index < self.trail.head && self.layout.is_cell(var) {
                self.layout.count_cell(var, fact.holds(), true);
            }
            if self.trail.level_of(var) == 0 {
                self.trail.keep(fact, kept);
                kept += 1;
            } else {
                self.trail.values[var as usize] = Value::Open;
                undone(fact);
            }
        }
        self.trail.len = kept;
        self.trail.level_starts.truncate(level as usize);
        self.trail.head = start;
    }

    /// Draws no conclusion from the facts that still wait for it.
    pub fn skip_queue(&mut self) {
        self.trail.head = self.trail.len;
    }

    /// Stores a nogood, sorted by falling level, and sets the opposite of its first fact, which
    /// alone must be open. Returns its number, unless it is that one fact.
    pub fn enforce(&mut self, nogood: &[Fact], retention: Retention) -> Option<u32> {
        if nogood.len() == 1 {
            self.trail.set_for_good(!nogood[0]);
            return None;
        }
        let id = self.nogoods.add(nogood, retention);
        self.trail.set(!nogood[0], Reason::Nogood(id));
        Some(id)
    }

    pub fn forget(&mut self, nogood: u32) {
        self.nogoods.forget(nogood);
    }

    pub fn tidy_nogoods(&mut self) {
        self.nogoods.tidy(&self.trail);
    }

    /// Draws the conclusions that need no premise. Returns whether the board survives them.
    fn start(&mut self) -> bool {
        for cell in self
            .layout
            .cells()
            .filter(|&cell| !self.layout.squares[cell as usize].is_open)
        {
            self.trail.set(Fact::new(cell, false), Reason::Given);
        }
        for clue in 0..self.layout.clues.len() as u32 {
            let (bulbs, open, number) = self.count_sides(clue);
            if bulbs > number || bulbs + open < number {
                return false;
            } else if bulbs == number || bulbs + open == number {
                self.fill_sides(clue, bulbs < number);
            }
        }
        for cell in self.layout.cells() {
            if self.is_last_in_both_runs(cell) && self.light_itself(cell).is_err() {
                return false;
            }
        }
        self.propagate().is_ok()
    }

    pub fn propagate(&mut self) -> Result<(), Clash> {
        while let Some(&fact) = self.trail.facts().get(self.trail.head) {
            self.trail.head += 1;
            self.work += 1;
            match (self.layout.is_cell(fact.var()), fact.holds()) {
                (true, false) => self.cell_emptied(fact.var())?,
                (true, true) => self.bulb_placed(fact.var())?,
                (false, false) => self.run_emptied(fact.var())?,
                (false, true) => self.run_needs_bulb(fact.var())?,
            }
            self.nogoods.propagate(fact, &mut self.trail)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn bulb_placed(&mut self, bulb: Var) -> Result<(), Clash> {
        self.layout.count_cell(bulb, true, false);
        for run in self.layout.runs_through(bulb) {
            self.trail
                .imply(Fact::new(run, true), Reason::Follows(bulb))?;
            for cell in self.layout.cells_of(run) {
                if cell != bulb {
                    self.trail
                        .imply(Fact::new(cell, false), Reason::Follows(bulb))?;
                }
            }
        }
        for clue in self.layout.clues_beside(bulb) {
            let (bulbs, open, number) = self.count_sides(clue);
            if bulbs > number {
                return Err(Clash {
                    fact: Fact::new(bulb, false),
                    reason: Reason::Clue(clue),
                });
            } else if bulbs == number && open > 0 {
                self.fill_sides(clue, false);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn cell_emptied(&mut self, cell: Var) -> Result<(), Clash> {
        self.layout.count_cell(cell, false, false);
        for run in self.layout.runs_through(cell) {
            let Run {
                candidates,
                survivor,
                ..
            } = self.layout.run(run);
            if candidates > 1 {
                continue;
            } else if candidates == 0 {
                self.trail
                    .imply(Fact::new(run, false), Reason::NoCandidate)?;
            } else if self.trail.is_open(survivor) {
                if self.trail.value(run) == Value::True {
                    self.trail
                        .set(Fact::new(survivor, true), Reason::LastInRun(run));
                } else if self.is_last_in_both_runs(survivor) {
                    self.light_itself(survivor)?;
                }
            }
        }
        for clue in self.layout.clues_beside(cell) {
            let (bulbs, open, number) = self.count_sides(clue);
            if bulbs + open < number {
                return Err(Clash {
                    fact: Fact::new(cell, true),
                    reason: Reason::Clue(clue),
                });
            } else if bulbs + open == number && open > 0 {
                self.fill_sides(clue, true);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn run_emptied(&mut self, run: Var) -> Result<(), Clash> {
        for (cell, across) in self.layout.crossings(run) {
            self.trail
                .imply(Fact::new(cell, false), Reason::Follows(run))?;
            self.trail
                .imply(Fact::new(across, true), Reason::Follows(run))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn run_needs_bulb(&mut self, run: Var) -> Result<(), Clash> {
        let counts = self.layout.run(run);
        if counts.candidates == 1 {
            self.trail
                .imply(Fact::new(counts.survivor, true), Reason::LastInRun(run))?;
        }
        Ok(())
    }

    fn is_last_in_both_runs(&self, cell: Var) -> bool {
        self.layout
            .runs_through(cell)
            .iter()
            .all(|&run| self.layout.run(run).candidates == 1)
    }

    fn light_itself(&mut self, cell: Var) -> Result<(), Clash> {
        self.trail
            .imply(Fact::new(cell, true), Reason::LightsItself)
    }

    /// The bulbs and the open cells beside a clue, and its number.
    #[inline(always)]
    fn count_sides(&self, clue: u32) -> (u8, u8, u8) {
        let Clue { sides, number } = self.layout.clue(clue);
        let [up, left, right, down] = sides.map(|side| self.trail.value(side) as u8);
        let sum = up + left + right + down;
        (sum / Value::True as u8, sum % Value::True as u8, number)
    }

    #[inline(always)]
    fn fill_sides(&mut self, clue: u32, with_bulbs: bool) {
        for side in self.layout.clue(clue).sides {
            self.trail
                .set_if_open(Fact::new(side, with_bulbs), Reason::Clue(clue));
        }
    }
}
