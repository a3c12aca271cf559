//! The depth-first search over one part of the board: decide, propagate, learn.
//!
//! It ends because each conflict adds a fact to a shallower level, and restarts grow ever rarer.

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::light_up::native::cdcl::branch::Brancher;
use crate::light_up::native::cdcl::exclusions::Exclusions;
use crate::light_up::native::cdcl::learn::{Learner, Learnt};
use crate::light_up::native::cdcl::parts::Parts;
use crate::light_up::native::cdcl::schedule::Schedule;
use crate::light_up::native::journal::Scribe;
use crate::light_up::native::matching::checks::MatchingChecks;
use crate::light_up::native::opening::Opening;
use crate::light_up::native::propagation::layout::Var;
use crate::light_up::native::propagation::nogoods::Retention;
use crate::light_up::native::propagation::premises::explain_clash;
use crate::light_up::native::propagation::propagator::Propagator;
use crate::light_up::native::propagation::trail::Fact;

/// What a solution must satisfy besides the rules.
#[derive(Clone, Copy)]
pub(crate) enum Demand {
    Nothing,

    /// These two leave nogoods behind, so a later demand on the same part must be stricter.
    MoreThan(usize),
    FewerThan(usize),
}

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
    pub scribe: Option<Scribe>,
    #[cfg(test)]
    pub audit: Option<crate::light_up::native::cdcl::audit::Audit>,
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
        self.parts
            .split(self.propagator.layout(), self.propagator.trail(), budget)?;
        self.brancher
            .start_board(self.propagator.layout().variables());
        self.schedule.start_board();
        Ok(true)
    }

    pub fn parts(&self) -> &Parts {
        &self.parts
    }

    pub fn propagator(&self) -> &Propagator {
        &self.propagator
    }

    /// Counts work that was done outside the search, so that the budget is polled in time.
    pub fn charge(&mut self, work: usize) {
        self.propagator.charge(work);
    }

    fn tell(&mut self, entry: impl FnOnce(&mut Scribe, &Propagator)) {
        if let Some(scribe) = &mut self.scribe {
            entry(scribe, &self.propagator);
        }
    }

    fn tell_argument(&mut self) {
        if let Some(scribe) = &mut self.scribe {
            scribe.count(
                self.propagator.layout(),
                self.checks
                    .argument(self.propagator.layout(), self.parts.runs()),
            );
        }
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
        self.schedule.start_part(self.propagator.work());
        self.exclusions.start_part();
    }

    /// Takes back every decision.
    fn restart(&mut self) {
        self.brancher.backtrack(&mut self.propagator, 0);
        self.tell(Scribe::went_back);
    }

    /// Without clues a maximum matching is a solution, and so has the most bulbs.
    pub fn try_a_matching_first(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.checks
            .match_candidates(&self.propagator, self.parts.runs(), budget)?;
        self.parts
            .try_first(|cell| self.checks.is_matched(self.propagator.layout(), cell));
        Ok(())
    }

    /// Decides on a bulb that, with the decisions so far, belongs to a solution.
    pub fn place_known_bulb(&mut self, cell: Var) {
        let propagated = self.propagator.propagate();
        assert!(propagated.is_ok(), "a known solution met a conflict");
        if self.propagator.trail().is_open(cell) {
            self.brancher
                .decide(&mut self.propagator, Fact::new(cell, true));
        }
    }

    /// Excludes the solution just found. Returns false if it needed no decision, and so was the
    /// last.
    pub fn exclude_solution(&mut self) -> bool {
        if let Some(scribe) = self
            .scribe
            .as_mut()
            .filter(|_| self.propagator.trail().level() > 0)
        {
            scribe.exclude(&self.propagator, self.parts.cells());
        }
        let is_excluded = self
            .exclusions
            .add(&mut self.propagator, &mut self.brancher);
        self.tell(Scribe::went_back);
        is_excluded
    }

    /// Searches on until the part is solved, or proven to have no solution left. After that proof,
    /// the part must not be searched again.
    pub fn find(&mut self, demand: Demand, budget: &Budget) -> Result<bool, Stop> {
        loop {
            if self.schedule.take_poll(self.propagator.work()) {
                budget.check()?;
            }
            if self.meets_clash()
                || self.misses(demand, budget)?
                || self.meets_hall_violator(budget)?
            {
                self.tell(Scribe::catch_up);
                if !self.learn() {
                    self.tell(|scribe, _| scribe.journal.refute());
                    self.abandon_part();
                    return Ok(false);
                }
                self.after_conflict();
                continue;
            }
            let Some(decision) = self
                .brancher
                .choose(self.propagator.trail(), self.parts.cells())
            else {
                self.tell(Scribe::catch_up);
                return Ok(true);
            };
            self.brancher.decide(&mut self.propagator, decision);
        }
    }

    /// This and the next two record the conflict that they find.
    fn meets_clash(&mut self) -> bool {
        let Err(clash) = self.propagator.propagate() else {
            return false;
        };
        explain_clash(&self.propagator, clash, &mut self.conflict);
        true
    }

    fn misses(&mut self, demand: Demand, budget: &Budget) -> Result<bool, Stop> {
        let refutation = match demand {
            Demand::Nothing => return Ok(false),
            Demand::MoreThan(bulbs) => {
                self.checks
                    .refute_more_than(bulbs, &self.propagator, self.parts.runs(), budget)?
            }
            Demand::FewerThan(bulbs) => {
                self.checks
                    .refute_fewer_than(bulbs, &self.propagator, self.parts.runs(), budget)?
            }
        };
        self.propagator.charge(self.parts.cells().len());
        let Some(conflict) = refutation else {
            return Ok(false);
        };
        conflict.clone_into(&mut self.conflict);
        self.tell_argument();
        Ok(true)
    }

    fn meets_hall_violator(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let is_due = self.schedule.is_hall_check_due(self.propagator.work());
        #[cfg(test)]
        let is_due = is_due || self.audit.is_some();
        if !is_due {
            return Ok(false);
        }
        let violator = self
            .checks
            .hall_violator(&self.propagator, self.parts.runs(), budget)?;
        let cells = self.parts.cells().len();
        self.propagator.charge(cells);
        self.schedule
            .count_hall_check(self.propagator.work(), cells, violator.is_some());
        let Some(conflict) = violator else {
            return Ok(false);
        };
        conflict.clone_into(&mut self.conflict);
        self.tell_argument();
        Ok(true)
    }

    /// Learns a nogood from the recorded conflict, and goes back to where it bites. Returns false
    /// if the conflict rests on no decision.
    fn learn(&mut self) -> bool {
        let Self {
            propagator,
            brancher,
            learner,
            conflict,
            scribe,
            ..
        } = self;
        #[cfg(test)]
        if let Some(audit) = &mut self.audit {
            audit.check(propagator, conflict);
        }
        let level = conflict
            .iter()
            .map(|&var| propagator.trail().level_of(var))
            .max()
            .unwrap_or(0);
        if level == 0 {
            return false;
        }
        brancher.backtrack(propagator, level);
        let Learnt {
            nogood,
            lbd,
            involved,
        } = learner.analyze(propagator, conflict);
        brancher.bump(involved);
        brancher.backjump(propagator, nogood);
        let slot = propagator.enforce(nogood, Retention::Lbd(lbd));
        if let Some(scribe) = scribe {
            scribe.went_back(propagator);
            scribe.nogood(propagator.layout(), nogood.iter().copied(), slot);
        }
        true
    }

    fn after_conflict(&mut self) {
        self.schedule.count_conflict();
        if self.schedule.take_restart(
            self.propagator.work(),
            self.propagator.trail().facts_above(0),
        ) {
            self.tell(|scribe, _| scribe.journal.restart());
            self.restart();
        }
        self.propagator.tidy_nogoods();
    }

    /// Leaves a part that has no solution left. What remains of it cannot reach another part.
    fn abandon_part(&mut self) {
        self.restart();
        self.propagator.skip_queue();
    }
}
