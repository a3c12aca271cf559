//! The depth-first search over one part of the board: decide, propagate, learn.
//!
//! It ends because each conflict adds a fact to a shallower level, and restarts grow ever rarer.

use super::activity::Activity;
use super::layout::{Layout, Var};
use super::learn::Marks;
use super::matching::Matching;
use super::nogoods::{Nogoods, Retention};
use super::opening::Opening;
use super::parts::{Part, Parts};
use super::trail::{Fact, Level, Origin, Reason, Trail, Value};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::light_up::Board;

/// Facts propagated between two looks at the clock.
const WORK_PER_POLL: u64 = 1 << 14;
/// Conflicts in the shortest stretch between restarts.
const RESTART_UNIT: u64 = 64;
/// A restart waits for this much work for each fact that it would undo.
const WORK_PER_RESTARTED_FACT: u64 = 32;
/// Conflicts in a part before its first Hall check.
const CONFLICTS_BEFORE_HALL: u64 = 24;
/// The longest pause between Hall checks, in facts propagated for each cell of the part.
const LONGEST_HALL_PAUSE: u64 = 32;

/// What a solution must satisfy besides the rules.
#[derive(Clone, Copy)]
pub(super) enum Demand {
    Nothing,
    /// Holds for one search only.
    Assume(Fact),
    /// These two leave nogoods behind, so a later demand on the same part must be stricter.
    MoreThan(usize),
    FewerThan(usize),
}

/// When the restarts and Hall checks of the current part are due.
#[derive(Default)]
struct Schedule {
    conflicts: u64,
    restarts: u64,
    last_restart_conflicts: u64,
    last_restart_work: u64,
    hall_pause: u64,
    next_hall_work: u64,
}

#[derive(Default)]
pub(super) struct Search {
    pub opening: Opening,
    pub layout: Layout,
    pub trail: Trail,
    pub nogoods: Nogoods,
    pub activity: Activity,
    pub matching: Matching,
    pub parts: Parts,
    /// The part being searched.
    pub part: Part,
    /// The variables whose values cannot all stay.
    pub conflict: Vec<Var>,
    pub nogood: Vec<Fact>,
    pub marks: Marks,
    /// Facts propagated so far: a clock that is the same on every run.
    pub work: u64,
    /// The cells of the part before this index are assigned.
    cursor: usize,
    /// The value that each variable had last.
    phases: Vec<Value>,
    schedule: Schedule,
    /// The nogoods that exclude counted solutions, with their newest last.
    exclusions: Vec<u32>,
    next_poll: u64,
    #[cfg(test)]
    pub audit: Option<super::tests::Audit>,
}

impl Search {
    /// Takes a new board and splits it into parts. Returns false if it plainly has no solution.
    pub fn load(&mut self, board: &Board) -> bool {
        self.work = 0;
        if self.opening.settle(board).is_err() {
            return false;
        }
        self.layout.load(&self.opening);
        self.trail.load(&self.layout);
        self.nogoods.load(self.layout.variables());
        self.next_poll = WORK_PER_POLL;
        if !self.start() {
            return false;
        }
        self.parts.split(&self.layout, &self.trail);
        self.phases.clear();
        self.phases.resize(self.layout.variables(), Value::Open);
        true
    }

    /// Turns to another part.
    pub fn enter(&mut self, part: usize) {
        self.backtrack(0);
        // What the last part learnt for good is still queued, and must not come under a decision here.
        if self.propagate().is_err() {
            self.abandon_part();
        }
        self.activity.reset(self.layout.variables());
        self.part = self.parts.list[part].clone();
        self.cursor = self.part.cells.start;
        self.schedule = Schedule { last_restart_work: self.work, ..Schedule::default() };
        self.exclusions.clear();
    }

    pub fn part_cells(&self) -> &[Var] {
        &self.parts.cells[self.part.cells.clone()]
    }

    /// Searches on until the part is solved, or proven to have no solution left. After that proof,
    /// unless it rests on an assumption, the part must not be searched again.
    pub fn find(&mut self, demand: Demand, budget: &Budget) -> Result<bool, Stop> {
        loop {
            if self.work >= self.next_poll {
                self.next_poll = self.work + WORK_PER_POLL;
                budget.check()?;
            }
            if self.meets_conflict(demand) {
                if !self.learn() {
                    self.abandon_part();
                    return Ok(false);
                }
                self.after_conflict();
                continue;
            }
            let decision = match demand {
                Demand::Assume(fact) if self.trail.is_true(!fact) => return Ok(false),
                Demand::Assume(fact) if !self.trail.is_true(fact) => Some(fact),
                _ => self.choose(),
            };
            let Some(decision) = decision else { return Ok(true) };
            self.decide(decision);
        }
    }

    fn decide(&mut self, fact: Fact) {
        self.trail.levels.push(Level { start: self.trail.len, cursor: self.cursor });
        self.trail.set(fact, Reason::Given);
    }

    /// Decides on a bulb that, with the decisions so far, belongs to a solution.
    pub fn place_known_bulb(&mut self, cell: Var) {
        let propagated = self.propagate();
        assert!(propagated.is_ok(), "a known solution met a conflict");
        if self.trail.is_open(cell) {
            self.decide(Fact::new(cell, true));
        }
    }

    fn meets_conflict(&mut self, demand: Demand) -> bool {
        if let Err(clash) = self.propagate() {
            self.record_clash(clash);
            return true;
        }
        let misses_demand = match demand {
            Demand::Nothing | Demand::Assume(_) => return self.fails_hall_check(),
            Demand::MoreThan(bulbs) => self.cannot_have_more_than(bulbs),
            Demand::FewerThan(bulbs) => self.cannot_have_fewer_than(bulbs),
        };
        self.work += self.part.cells.len() as u64;
        misses_demand || self.fails_hall_check()
    }

    /// Checks at every node while the checks succeed, and ever more rarely while they do not.
    fn fails_hall_check(&mut self) -> bool {
        let is_due = self.schedule.conflicts >= CONFLICTS_BEFORE_HALL && self.work >= self.schedule.next_hall_work;
        #[cfg(test)]
        let is_due = is_due || self.audit.is_some();
        if !is_due {
            return false;
        }
        let fails = self.needy_runs_lack_partners();
        let cells = self.part.cells.len() as u64;
        self.work += cells;
        self.schedule.hall_pause = if fails { 0 } else { (2 * self.schedule.hall_pause + 1).min(LONGEST_HALL_PAUSE) };
        self.schedule.next_hall_work = self.work + cells * (self.schedule.hall_pause / 2);
        fails
    }

    fn after_conflict(&mut self) {
        let schedule = &mut self.schedule;
        schedule.conflicts += 1;
        let is_due = schedule.conflicts - schedule.last_restart_conflicts >= RESTART_UNIT * luby(schedule.restarts + 1);
        // A restart must cost little beside the work since the last one, or a large board never ends.
        if is_due
            && self.work - schedule.last_restart_work >= WORK_PER_RESTARTED_FACT * self.trail.facts_above(0) as u64
        {
            schedule.restarts += 1;
            schedule.last_restart_conflicts = schedule.conflicts;
            schedule.last_restart_work = self.work;
            self.backtrack(0);
        }
        self.nogoods.tidy(&self.trail);
    }

    /// The most active open variable, or else the next open cell: as it was last, and at first a bulb.
    fn choose(&mut self) -> Option<Fact> {
        while let Some(var) = self.activity.pop() {
            if self.trail.is_open(var) {
                return Some(Fact::new(var, self.phases[var as usize] == Value::True));
            }
        }
        let rest = &self.parts.cells[self.cursor..self.part.cells.end];
        self.cursor += rest.iter().position(|&cell| self.trail.is_open(cell))?;
        let cell = self.parts.cells[self.cursor];
        Some(Fact::new(cell, self.phases[cell as usize] != Value::False))
    }

    /// Undoes the levels above `level`, but keeps what was set for good.
    pub fn backtrack(&mut self, level: u32) {
        let Some(&Level { start, cursor }) = self.trail.levels.get(level as usize) else { return };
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
                self.phases[var as usize] = fact.value();
                self.activity.reopen(var);
            }
        }
        self.trail.len = kept;
        self.trail.levels.truncate(level as usize);
        self.trail.head = start;
        self.cursor = cursor;
    }

    /// Leaves a part that has no solution left. What remains of it cannot reach another part.
    fn abandon_part(&mut self) {
        self.backtrack(0);
        self.trail.head = self.trail.len;
    }

    /// Excludes the solution just found, which is the only one with its decisions. Returns false if
    /// it needed none.
    pub fn exclude_solution(&mut self) -> bool {
        let mut decisions = std::mem::take(&mut self.nogood);
        decisions.clear();
        decisions.extend(self.trail.levels.iter().rev().map(|level| self.trail.facts()[level.start]));
        let has_decisions = !decisions.is_empty();
        if has_decisions {
            // An older exclusion that has all these decisions now says nothing more, and whatever it has
            // implied is about to be undone.
            let is_decision = |fact: &&Fact| {
                let Origin { level, reason } = self.trail.origins[fact.var() as usize];
                self.trail.is_true(**fact) && level > 0 && reason == Reason::Given
            };
            while let Some(older) = self
                .exclusions
                .pop_if(|older| self.nogoods.facts(*older).iter().filter(is_decision).count() == decisions.len())
            {
                self.nogoods.forget(older);
            }
            let id = self.enforce(&decisions, Retention::Permanent);
            self.exclusions.extend(id);
            self.nogoods.tidy(&self.trail);
        }
        self.nogood = decisions;
        has_decisions
    }
}

/// 1, 1, 2, 1, 1, 2, 4, ... for `index` from 1 (Luby, Sinclair and Zuckerman, 1993).
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
