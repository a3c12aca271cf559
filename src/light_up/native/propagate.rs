//! The rules as inferences on the grid, and the premises of each.
//!
//! A run is true exactly when it holds a bulb, it holds at most one, and of the two runs through a
//! white cell at least one is true. Together with the clues that is the whole puzzle, so an
//! assignment that is complete and free of clashes is a solution.

use super::layout::{Clue, NO_CELL, Run, Var};
use super::search::Search;
use super::trail::{Clash, Fact, Reason, Value};

impl Search {
    /// Draws the conclusions that need no premise. Returns whether the board survives them.
    pub(super) fn start(&mut self) -> bool {
        for cell in self.layout.cells().filter(|&cell| !self.layout.squares[cell as usize].is_open) {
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

    pub(super) fn propagate(&mut self) -> Result<(), Clash> {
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
            self.trail.imply(Fact::new(run, true), Reason::Follows(bulb))?;
            for cell in self.layout.cells_of(run) {
                if cell != bulb {
                    self.trail.imply(Fact::new(cell, false), Reason::Follows(bulb))?;
                }
            }
        }
        for clue in self.layout.clues_beside(bulb) {
            let (bulbs, open, number) = self.count_sides(clue);
            if bulbs > number {
                return Err(Clash { fact: Fact::new(bulb, false), reason: Reason::Clue(clue) });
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
            let Run { candidates, survivor, .. } = self.layout.run(run);
            if candidates > 1 {
                continue;
            } else if candidates == 0 {
                self.trail.imply(Fact::new(run, false), Reason::NoCandidate)?;
            } else if self.trail.is_open(survivor) {
                if self.trail.value(run) == Value::True {
                    self.trail.set(Fact::new(survivor, true), Reason::LastInRun(run));
                } else if self.is_last_in_both_runs(survivor) {
                    self.light_itself(survivor)?;
                }
            }
        }
        for clue in self.layout.clues_beside(cell) {
            let (bulbs, open, number) = self.count_sides(clue);
            if bulbs + open < number {
                return Err(Clash { fact: Fact::new(cell, true), reason: Reason::Clue(clue) });
            } else if bulbs + open == number && open > 0 {
                self.fill_sides(clue, true);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn run_emptied(&mut self, run: Var) -> Result<(), Clash> {
        for (cell, across) in self.layout.crossings(run) {
            self.trail.imply(Fact::new(cell, false), Reason::Follows(run))?;
            self.trail.imply(Fact::new(across, true), Reason::Follows(run))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn run_needs_bulb(&mut self, run: Var) -> Result<(), Clash> {
        let counts = self.layout.run(run);
        if counts.candidates == 1 {
            self.trail.imply(Fact::new(counts.survivor, true), Reason::LastInRun(run))?;
        }
        Ok(())
    }

    fn is_last_in_both_runs(&self, cell: Var) -> bool {
        self.layout.runs_through(cell).iter().all(|&run| self.layout.run(run).candidates == 1)
    }

    fn light_itself(&mut self, cell: Var) -> Result<(), Clash> {
        self.trail.imply(Fact::new(cell, true), Reason::LightsItself)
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
            if self.trail.is_open(side) {
                self.trail.set(Fact::new(side, with_bulbs), Reason::Clue(clue));
            }
        }
    }

    /// Visits the variables whose values made `reason` call for `fact`, while `visit` returns true.
    /// All of them were set before it: a clue settles all its open sides at once.
    #[inline(always)]
    pub(super) fn all_premises(&self, fact: Fact, reason: Reason, mut visit: impl FnMut(Var) -> bool) -> bool {
        let subject = fact.var();
        let others = |run: Var| self.layout.cells_of(run).filter(move |&cell| cell != subject);
        match reason {
            Reason::Given => true,
            Reason::Follows(var) => visit(var),
            Reason::LastInRun(run) => visit(run) && others(run).all(visit),
            Reason::NoCandidate => others(subject).all(visit),
            Reason::LightsItself => self.layout.runs_through(subject).iter().all(|&run| others(run).all(&mut visit)),
            Reason::Clue(clue) => {
                let opposite = (!fact).value();
                let counts = |&side: &Var| side != subject && side != NO_CELL && self.trail.value(side) == opposite;
                self.layout.clue(clue).sides.into_iter().filter(counts).all(visit)
            }
            Reason::Nogood(id) => {
                self.nogoods.facts(id).iter().map(|fact| fact.var()).filter(|&var| var != subject).all(visit)
            }
        }
    }
}
