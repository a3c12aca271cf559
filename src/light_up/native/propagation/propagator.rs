//! The rules as inferences on the grid.
//!
//! A run is true exactly when it holds a bulb, it holds at most one, and of the two runs through a
//! white cell at least one is true. Together with the clues that is the whole puzzle, so an
//! assignment that is complete and free of clashes is a solution.
//!
//! ```text
//! a b
//! c #
//! ```
//!
//! If `b` is empty, then its column has no candidate, and is false. So the row `a b` must be true
//! to light `b`, and its last candidate `a` gets a bulb. That empties `c`.

use super::layout::{Clue, Layout, Var};
use super::nogoods::{Nogoods, Retention};
use super::trail::{Clash, Fact, Reason, Trail, Value};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};
use crate::light_up::native::opening::Opening;

/// How the sides of a clue stand.
struct SideCount {
    bulbs: u8,
    open: u8,
    /// The clue's number.
    wanted: u8,
}

/// The assignment and the constraints on it. Nothing else changes them, so the tallies of the runs
/// and the watches of the nogoods stay in step with the trail.
#[derive(Default)]
pub(crate) struct Propagator {
    layout: Layout,
    trail: Trail,
    nogoods: Nogoods,
    work: u64,
    pacer: Pacer,
    /// The work that the pacer has been charged.
    paced_work: u64,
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
        self.paced_work = 0;
        self.pacer = Pacer::default();
        self.layout.load(opening);
        self.trail.load(self.layout.variables());
        self.nogoods.load(self.layout.variables());
    }

    /// Changes a clue, and opens every variable and forgets every nogood.
    pub fn replace_clue(&mut self, index: usize, clue: Clue) {
        self.layout.replace_clue(index, clue);
        self.untally_from(0);
        self.trail.clear();
        self.nogoods.load(self.layout.variables());
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    pub fn nogood(&self, id: u32) -> &[Fact] {
        self.nogoods.facts(id)
    }

    /// Whether a run must have a bulb, and has none yet.
    pub fn lacks_bulb(&self, run: Var) -> bool {
        self.trail.value(run) == Value::True && !self.layout.run(run).has_bulb()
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

    /// Polls the budget if enough work has gathered.
    #[inline]
    pub fn pace(&mut self, budget: &Budget) -> Result<(), Stop> {
        let facts = (self.work - self.paced_work) as usize;
        self.paced_work = self.work;
        self.pacer.charge(Work::items(facts), budget)
    }

    /// Opens a level. No fact may be waiting for propagation.
    pub fn decide(&mut self, fact: Fact) {
        self.trail.decide(fact);
    }

    /// Undoes the levels above `level`, of which there must be one, but keeps what was set for
    /// good. `undone` sees each fact that goes.
    #[inline(always)]
    pub fn backtrack(&mut self, level: u32, undone: impl FnMut(Fact)) {
        self.untally_from(self.trail.end_of_level(level));
        self.trail.backtrack(level, undone);
    }

    /// Draws no conclusion from the facts that still wait for it.
    pub fn skip_queue(&mut self) {
        self.trail.skip_queue();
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

    /// Draws all conclusions from the facts that wait for it, or stops at the first clash.
    pub fn propagate(&mut self) -> Result<(), Clash> {
        while let Some(fact) = self.trail.dequeue() {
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

    /// Draws the conclusions that need no premise. Returns whether the board survives them.
    fn start(&mut self) -> bool {
        for cell in self.layout.cells() {
            if !self.layout.is_left_open(cell) {
                self.trail.set(Fact::new(cell, false), Reason::Given);
            }
        }
        for clue in 0..self.layout.clues().len() as u32 {
            let sides = self.count_sides(clue);
            let most = sides.bulbs + sides.open;
            if sides.bulbs > sides.wanted || most < sides.wanted {
                return false;
            }
            if sides.bulbs == sides.wanted {
                self.settle_sides(clue, Value::False);
            } else if most == sides.wanted {
                self.settle_sides(clue, Value::True);
            }
        }
        for cell in self.layout.cells() {
            if self.is_last_in_both_runs(cell) && self.light_itself(cell).is_err() {
                return false;
            }
        }
        self.propagate().is_ok()
    }

    #[inline(always)]
    fn bulb_placed(&mut self, bulb: Var) -> Result<(), Clash> {
        self.layout.tally(bulb, true);
        let reason = Reason::Follows(bulb);
        for run in self.layout.runs_through(bulb) {
            self.trail.imply(Fact::new(run, true), reason)?;
            for cell in self.layout.cells_of(run) {
                if cell != bulb {
                    self.trail.imply(Fact::new(cell, false), reason)?;
                }
            }
        }
        for clue in self.layout.clues_beside(bulb) {
            let sides = self.count_sides(clue);
            if sides.bulbs > sides.wanted {
                return Err(Clash {
                    fact: Fact::new(bulb, false),
                    reason: Reason::Clue(clue),
                });
            }
            if sides.bulbs == sides.wanted && sides.open > 0 {
                self.settle_sides(clue, Value::False);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn cell_emptied(&mut self, cell: Var) -> Result<(), Clash> {
        self.layout.tally(cell, false);
        for run in self.layout.runs_through(cell) {
            self.run_lost_candidate(run)?;
        }
        for clue in self.layout.clues_beside(cell) {
            let sides = self.count_sides(clue);
            let most = sides.bulbs + sides.open;
            if most < sides.wanted {
                return Err(Clash {
                    fact: Fact::new(cell, true),
                    reason: Reason::Clue(clue),
                });
            }
            if most == sides.wanted && sides.open > 0 {
                self.settle_sides(clue, Value::True);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn run_lost_candidate(&mut self, run: Var) -> Result<(), Clash> {
        let left = self.layout.run(run);
        if left.tally > 1 {
            return Ok(());
        }
        if left.tally == 0 {
            return self.trail.imply(Fact::new(run, false), Reason::NoCandidate);
        }
        if !self.trail.is_open(left.survivor) {
            return Ok(());
        }
        if self.trail.value(run) == Value::True {
            let bulb = Fact::new(left.survivor, true);
            self.trail.set(bulb, Reason::LastInRun(run));
        } else if self.is_last_in_both_runs(left.survivor) {
            self.light_itself(left.survivor)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn run_emptied(&mut self, run: Var) -> Result<(), Clash> {
        let reason = Reason::Follows(run);
        for (cell, across) in self.layout.crossings(run) {
            self.trail.imply(Fact::new(cell, false), reason)?;
            self.trail.imply(Fact::new(across, true), reason)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn run_needs_bulb(&mut self, run: Var) -> Result<(), Clash> {
        let left = self.layout.run(run);
        if left.tally == 1 {
            let bulb = Fact::new(left.survivor, true);
            self.trail.imply(bulb, Reason::LastInRun(run))?;
        }
        Ok(())
    }

    fn is_last_in_both_runs(&self, cell: Var) -> bool {
        let runs = self.layout.runs_through(cell);
        runs.iter().all(|&run| self.layout.run(run).tally == 1)
    }

    fn light_itself(&mut self, cell: Var) -> Result<(), Clash> {
        let bulb = Fact::new(cell, true);
        self.trail.imply(bulb, Reason::LightsItself)
    }

    #[inline(always)]
    fn count_sides(&self, clue: u32) -> SideCount {
        let Clue { sides, number } = self.layout.clue(clue);
        let [up, left, right, down] = sides.map(|side| self.trail.value(side) as u8);
        let sum = up + left + right + down;
        SideCount {
            bulbs: sum / Value::True as u8,
            open: sum % Value::True as u8,
            wanted: number,
        }
    }

    /// Gives a value to each open side of a clue.
    #[inline(always)]
    fn settle_sides(&mut self, clue: u32, value: Value) {
        for side in self.layout.clue(clue).sides {
            let fact = Fact::new(side, value == Value::True);
            self.trail.set_if_open(fact, Reason::Clue(clue));
        }
    }

    /// Takes the cells from this place of the trail on out of the tallies of their runs.
    fn untally_from(&mut self, start: usize) {
        for fact in &self.trail.propagated()[start..] {
            if self.layout.is_cell(fact.var()) {
                self.layout.untally(fact.var(), fact.holds());
            }
        }
    }
}
