//! The depth-first search over one part of the board: decide, propagate, learn.
//!
//! It ends because each conflict adds a fact to a shallower level, and restarts grow ever rarer.

use super::branch::Brancher;
use super::exclusions::Exclusions;
use super::learn::Learner;
use super::parts::Parts;
use super::schedule::Schedule;
use super::scribe::Scribe;
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::light_up::native::journal::Journal;
use crate::light_up::native::matching::{MatchingChecks, RunGraph};
use crate::light_up::native::opening::Opening;
use crate::light_up::native::propagation::{Fact, Propagator, Value, Var, explain_clash};
use crate::light_up::{Board, Objective};

/// What the number of a part's bulbs must satisfy besides the rules. A bound leaves nogoods behind,
/// so a later demand on the same part must be stricter.
#[derive(Clone, Copy)]
pub(crate) enum Demand {
    Nothing,
    MoreThan(usize),
    FewerThan(usize),
}

impl Demand {
    /// The objective must be the most bulbs or the fewest.
    pub fn better_than(bulbs: usize, objective: Objective) -> Self {
        match objective {
            Objective::Most => Self::MoreThan(bulbs),
            _ => Self::FewerThan(bulbs),
        }
    }
}

/// A board is loaded, and then one part after another is entered and searched. Cells go in and come
/// out as indexes on the board.
#[derive(Default)]
pub(crate) struct Search {
    parts: Parts,
    propagator: Propagator,
    brancher: Brancher,
    checks: MatchingChecks,
    learner: Learner,
    exclusions: Exclusions,
    schedule: Schedule,
    /// The variables whose values cannot all stay.
    conflict: Vec<Var>,
    scribe: Option<Scribe>,
    #[cfg(test)]
    pub audit: Option<super::audit::Audit>,
}

impl Search {
    /// Takes what the opening left and splits it into parts. Returns false if it plainly has no
    /// solution.
    pub fn load(&mut self, opening: &Opening, budget: &Budget) -> Result<bool, Stop> {
        let is_alive = self.propagator.load(opening);
        self.tell(Scribe::catch_up);
        if !is_alive {
            return Ok(false);
        }
        let layout = self.propagator.layout();
        self.parts.split(layout, self.propagator.trail(), budget)?;
        self.brancher.start_board(layout.variables());
        Ok(true)
    }

    pub fn part_count(&self) -> usize {
        self.parts.count()
    }

    /// Turns to another part.
    pub fn enter(&mut self, part: usize) {
        self.restart();
        // What the last part learnt for good is still queued, and must not come under a decision
        // here.
        if self.propagator.propagate().is_err() {
            self.abandon_part();
        }
        self.parts.select(part);
        self.brancher.start_part();
        self.schedule = Schedule::starting_at(self.propagator.work());
        self.exclusions.start_part();
    }

    /// Searches on until the part is solved, or proven to have no solution left. After that proof,
    /// the part must not be searched again.
    pub fn find(&mut self, demand: Demand, budget: &Budget) -> Result<bool, Stop> {
        loop {
            self.propagator.pace(budget)?;
            if self.meets_conflict(demand, budget)? {
                self.tell(Scribe::catch_up);
                if !self.learn() {
                    self.tell(|scribe, _| scribe.refute());
                    self.abandon_part();
                    return Ok(false);
                }
                self.after_conflict();
                continue;
            }
            let trail = self.propagator.trail();
            let Some(decision) = self.brancher.choose(trail, self.parts.cells()) else {
                self.tell(Scribe::catch_up);
                return Ok(true);
            };
            self.brancher.decide(&mut self.propagator, decision);
        }
    }

    /// Excludes the solution that the search stands on, and looks for the part's next.
    pub fn find_another(&mut self, budget: &Budget) -> Result<bool, Stop> {
        // A solution that needed no decision is the last.
        if self.propagator.trail().level() == 0 {
            return Ok(false);
        }
        if let Some(scribe) = &mut self.scribe {
            scribe.exclude(&self.propagator, self.parts.cells());
        }
        self.exclusions
            .add(&mut self.propagator, &mut self.brancher);
        self.tell(Scribe::went_back);
        self.brancher.look_for_another();
        self.find(Demand::Nothing, budget)
    }

    /// Makes the search stand on a known solution of the part that it has just entered.
    pub fn return_to(&mut self, bulbs: &[usize], budget: &Budget) -> Result<(), Stop> {
        for &bulb in bulbs {
            let propagated = self.propagator.propagate();
            assert!(propagated.is_ok(), "a known solution met a conflict");
            let cell = self.propagator.layout().cell_at(bulb);
            if self.propagator.trail().is_open(cell) {
                let decision = Fact::new(cell, true);
                self.brancher.decide(&mut self.propagator, decision);
            }
        }
        self.find(Demand::Nothing, budget)?;
        Ok(())
    }

    /// Without clues a maximum matching is a solution, and so has the most bulbs.
    pub fn try_a_matching_first(&mut self, budget: &Budget) -> Result<(), Stop> {
        let graph = RunGraph::new(&self.propagator, self.parts.runs());
        self.checks.match_candidates(graph, budget)?;
        let layout = self.propagator.layout();
        self.parts
            .try_first(|cell| self.checks.is_matched(layout, cell));
        Ok(())
    }

    /// The bulbs on the trail. Straight after loading, they are in every solution.
    pub fn placed_bulbs(&self) -> impl Iterator<Item = usize> {
        let layout = self.propagator.layout();
        let facts = self.propagator.trail().facts().iter();
        facts
            .filter(|fact| fact.holds() && layout.is_cell(fact.var()))
            .map(|bulb| layout.board_index(bulb.var()))
    }

    pub fn part_cells(&self) -> impl Iterator<Item = usize> {
        let layout = self.propagator.layout();
        let cells = self.parts.cells().iter();
        cells.map(|&cell| layout.board_index(cell))
    }

    /// The bulbs of the solution that the search stands on, in the current part.
    pub fn part_bulbs(&self) -> impl Iterator<Item = usize> {
        let layout = self.propagator.layout();
        let trail = self.propagator.trail();
        let cells = self.parts.cells().iter();
        cells
            .filter(|&&cell| trail.value(cell) == Value::True)
            .map(|&bulb| layout.board_index(bulb))
    }

    /// Counts work that was done outside the search, so that the budget is polled in time.
    pub fn charge(&mut self, work: usize) {
        self.propagator.charge(work);
    }

    #[cfg(test)]
    pub fn work(&self) -> u64 {
        self.propagator.work()
    }

    pub fn keep_journal(&mut self, journal: Box<dyn Journal>, board: &Board) {
        self.scribe = Some(Scribe::new(journal, board.size.area()));
    }

    pub fn has_journal(&self) -> bool {
        self.scribe.is_some()
    }

    pub fn scribe(&mut self) -> Option<&mut Scribe> {
        self.scribe.as_mut()
    }

    /// Tells the journal that the part is supposed to meet a demand.
    pub fn suppose(&mut self, demand: Demand) {
        let cells: Vec<_> = self.part_cells().collect();
        self.tell(|scribe, _| match demand {
            Demand::Nothing => {}
            Demand::MoreThan(bulbs) => scribe.suppose_more_than(bulbs, &cells),
            Demand::FewerThan(bulbs) => scribe.suppose_fewer_than(bulbs, &cells),
        });
    }

    /// Propagates, and then counts. It records the first conflict that it finds.
    fn meets_conflict(&mut self, demand: Demand, budget: &Budget) -> Result<bool, Stop> {
        if let Err(clash) = self.propagator.propagate() {
            explain_clash(&self.propagator, clash, &mut self.conflict);
            return Ok(true);
        }
        let is_refuted = self.misses(demand, budget)? || self.meets_hall_violator(budget)?;
        if is_refuted && let Some(scribe) = &mut self.scribe {
            let graph = RunGraph::new(&self.propagator, self.parts.runs());
            scribe.argue(self.propagator.layout(), &self.checks.argument(graph));
        }
        Ok(is_refuted)
    }

    fn misses(&mut self, demand: Demand, budget: &Budget) -> Result<bool, Stop> {
        let graph = || RunGraph::new(&self.propagator, self.parts.runs());
        let conflict = match demand {
            Demand::Nothing => return Ok(false),
            Demand::MoreThan(bulbs) => self.checks.refute_more_than(bulbs, graph(), budget)?,
            Demand::FewerThan(bulbs) => self.checks.refute_fewer_than(bulbs, graph(), budget)?,
        };
        self.propagator.charge(self.parts.cells().len());
        if let Some(conflict) = conflict {
            conflict.clone_into(&mut self.conflict);
        }
        Ok(conflict.is_some())
    }

    fn meets_hall_violator(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let cells = self.parts.cells().len();
        let is_due = self
            .schedule
            .is_hall_check_due(self.propagator.work(), cells);
        #[cfg(test)]
        let is_due = is_due || self.audit.is_some();
        if !is_due {
            return Ok(false);
        }
        let graph = RunGraph::new(&self.propagator, self.parts.runs());
        let conflict = self.checks.hall_violator(graph, budget)?;
        self.propagator.charge(cells);
        let work = self.propagator.work();
        let Some(conflict) = conflict else {
            self.schedule.put_off_hall_check(work, cells);
            return Ok(false);
        };
        self.schedule.hasten_hall_check(work);
        conflict.clone_into(&mut self.conflict);
        Ok(true)
    }

    /// Learns a nogood from the recorded conflict, and goes back to where it forces a fact. Returns
    /// false if the conflict rests on no decision.
    fn learn(&mut self) -> bool {
        let propagator = &mut self.propagator;
        #[cfg(test)]
        if let Some(audit) = &mut self.audit {
            audit.check(propagator, &self.conflict);
        }
        let level = propagator.trail().deepest_level(&self.conflict);
        if level == 0 {
            return false;
        }
        self.brancher.backtrack(propagator, level);
        let learnt = self.learner.analyze(propagator, &self.conflict);
        self.brancher.bump(learnt.involved);
        self.brancher.backjump(propagator, learnt.nogood);
        let slot = propagator.enforce(learnt.nogood, learnt.retention);
        if let Some(scribe) = &mut self.scribe {
            scribe.went_back(propagator);
            scribe.nogood(propagator.layout(), learnt.nogood.iter().copied(), slot);
        }
        true
    }

    fn after_conflict(&mut self) {
        self.schedule.count_conflict();
        let undone = self.propagator.trail().facts_above(0);
        if self.schedule.take_restart(self.propagator.work(), undone) {
            self.tell(|scribe, _| scribe.restart());
            self.restart();
        }
        self.propagator.tidy_nogoods();
    }

    /// Takes back every decision.
    fn restart(&mut self) {
        self.brancher.backtrack(&mut self.propagator, 0);
        self.tell(Scribe::went_back);
    }

    /// Leaves a part that has no solution left. What remains of it cannot reach another part.
    fn abandon_part(&mut self) {
        self.restart();
        self.propagator.skip_queue();
    }

    /// Makes an entry, if there is a journal.
    fn tell(&mut self, entry: impl FnOnce(&mut Scribe, &Propagator)) {
        if let Some(scribe) = &mut self.scribe {
            entry(scribe, &self.propagator);
        }
    }
}
