//! What the engine is asked: a solution, an optimum or a count, each put together part by part.

use std::ops::ControlFlow;

use fearless_simd::Level;

use super::assembly::Assembly;
use super::cdcl::{Demand, Search};
use super::journal::Journal;
use super::opening::Opening;
use super::quick::{bitboard, compact};
use crate::base::budget::Budget;
use crate::base::finding::{Finding, Stop};
use crate::base::pacer::{Pacer, Work};
use crate::light_up::{Board, Instance, Objective};

/// Sees the bulbs of a solution, and can end the count.
type Visit<'a> = &'a mut dyn FnMut(&[usize]) -> ControlFlow<()>;

/// The engine. It keeps its memory from one board to the next, and nothing else.
#[derive(Default)]
pub(crate) struct Native {
    opening: Opening,
    pub(super) search: Search,
    solution: Assembly,
    /// A list that [`Native::recycle`] took back.
    spare: Vec<usize>,
}

impl Native {
    /// Finds a solution that is best for `objective`, with its bulbs in row-major order. If it is
    /// stopped, it gives the best so far.
    pub fn solve<'a>(
        &mut self,
        instance: impl Into<Instance<'a>>,
        objective: Objective,
        budget: &Budget,
    ) -> Finding<Option<Vec<usize>>> {
        Finding::of(|best| self.solve_into(best, instance.into(), objective, budget))
    }

    /// Takes back the list of an earlier solution, so that the next needs no allocation.
    pub fn recycle(&mut self, bulbs: Vec<usize>) {
        self.spare = bulbs;
    }

    /// Counts the solutions, up to `limit`. `visit` sees a first solution, and then at least each
    /// that differs from it in one part, with bulbs in no order. It can end the count early.
    pub fn count<'a>(
        &mut self,
        instance: impl Into<Instance<'a>>,
        limit: u64,
        budget: &Budget,
        mut visit: impl FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Finding<u64> {
        Finding::of(|found| self.count_into(found, instance.into(), limit, budget, &mut visit))
            .map(|found| found.min(limit))
    }

    /// Has the journal told of the next task, and no other may follow. It must be a count up to 2
    /// of this board without marks, or [`Native::refute_better`].
    pub fn keep_journal(&mut self, journal: Box<dyn Journal>, board: &Board) {
        self.search.keep_journal(journal, board);
    }

    /// Repeats the last search of an optimum, for the journal: that no part has a better solution
    /// than in `best`, which must be sorted.
    pub fn refute_better(
        &mut self,
        board: &Board,
        best: &[usize],
        objective: Objective,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let contradiction = || Stop::Invalid("a second search contradicts its optimum".to_owned());
        if !self.open(board.into()) || !self.search.load(&self.opening, budget)? {
            return Err(contradiction());
        }
        for part in 0..self.search.part_count() {
            self.search.enter(part);
            let is_bulb = |cell: &usize| best.binary_search(cell).is_ok();
            let bulbs = self.search.part_cells().filter(is_bulb).count();
            let demand = Demand::better_than(bulbs, objective);
            self.search.suppose(demand);
            if self.search.find(demand, budget)? {
                return Err(contradiction());
            }
        }
        Ok(())
    }

    fn solve_into(
        &mut self,
        best: &mut Option<Vec<usize>>,
        instance: Instance,
        objective: Objective,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if objective == Objective::Any
            && let Some(solutions) = bitboard::search(instance, 1)
        {
            if let Some(solution) = solutions.iter().next() {
                let mut bulbs = std::mem::take(&mut self.spare);
                bulbs.clear();
                bulbs.extend(solution);
                *best = Some(bulbs);
            }
            return Ok(());
        }
        if !self.open(instance) || !self.solve_each_part(objective, budget)? {
            return Ok(());
        }
        let improved = self.improve_each_part(objective, budget);
        *best = Some(self.solution.take_sorted(std::mem::take(&mut self.spare)));
        improved
    }

    /// `found` is at all times a number of solutions that are known to exist.
    fn count_into(
        &mut self,
        found: &mut u64,
        instance: Instance,
        limit: u64,
        budget: &Budget,
        visit: Visit,
    ) -> Result<(), Stop> {
        // The quick searches keep no reasons, so they have nothing to tell a journal.
        let quick_limit = usize::try_from(limit)
            .ok()
            .filter(|_| !self.search.has_journal());
        if let Some(limit) = quick_limit
            && let Some(solutions) = bitboard::search(instance, limit)
        {
            self.solution.clear();
            *found = self.visit_each(solutions.iter(), visit);
            return Ok(());
        }
        if !self.open(instance) {
            return Ok(());
        }
        if let Some(limit) = quick_limit
            && let Some(solutions) = compact::search(Level::new(), &self.opening, limit)
        {
            let solutions = solutions.iter().map(|bulbs| bulbs.iter().copied());
            *found = self.visit_each(solutions, visit);
            return Ok(());
        }
        if !self.solve_each_part(Objective::Any, budget)? {
            return Ok(());
        }
        *found = 1;
        if visit(self.solution.bulbs()).is_break() {
            return Ok(());
        }
        self.count_each_part(found, limit, budget, visit)
    }

    /// Shows the solutions of a quick search, each with the settled bulbs. Returns their number.
    fn visit_each(
        &mut self,
        solutions: impl ExactSizeIterator<Item = impl Iterator<Item = usize>>,
        visit: Visit,
    ) -> u64 {
        let count = solutions.len() as u64;
        for bulbs in solutions {
            if visit(self.solution.with_rest(bulbs)).is_break() {
                break;
            }
        }
        count
    }

    /// Plays the opening, and starts the solution with its bulbs. Returns false if the board
    /// plainly has no solution.
    fn open(&mut self, instance: Instance) -> bool {
        let settled = match self.search.scribe() {
            Some(scribe) => scribe.settle(&mut self.opening, instance.board),
            None => self.opening.settle(instance),
        };
        if settled.is_err() {
            return false;
        }
        self.solution.clear();
        self.opening
            .for_each_bulb(|bulb| self.solution.push_settled(bulb));
        true
    }

    /// Completes the solution that the opening started. Returns false if there is none.
    fn solve_each_part(&mut self, objective: Objective, budget: &Budget) -> Result<bool, Stop> {
        if !self.search.load(&self.opening, budget)? {
            return Ok(false);
        }
        for bulb in self.search.placed_bulbs() {
            self.solution.push_settled(bulb);
        }
        for part in 0..self.search.part_count() {
            self.search.enter(part);
            if objective == Objective::Most {
                self.search.try_a_matching_first(budget)?;
            }
            if !self.search.find(Demand::Nothing, budget)? {
                return Ok(false);
            }
            self.solution.push_part(self.search.part_bulbs());
        }
        Ok(true)
    }

    /// Asks each part for a better solution until it has none.
    fn improve_each_part(&mut self, objective: Objective, budget: &Budget) -> Result<(), Stop> {
        if objective == Objective::Any {
            return Ok(());
        }
        let mut pacer = Pacer::default();
        for part in 0..self.search.part_count() {
            self.search.enter(part);
            loop {
                let demand = Demand::better_than(self.solution.part(part).len(), objective);
                if !self.search.find(demand, budget)? {
                    break;
                }
                self.solution.replace_part(part, self.search.part_bulbs());
                pacer.charge_clock(Work::items(self.solution.bulbs().len()), budget)?;
            }
        }
        Ok(())
    }

    /// Lists the other solutions of each part, from the last part to the first. Each one combines
    /// with all that has been counted in the later parts.
    fn count_each_part(
        &mut self,
        found: &mut u64,
        limit: u64,
        budget: &Budget,
        visit: Visit,
    ) -> Result<(), Stop> {
        let parts = self.search.part_count();
        for part in (0..parts).rev() {
            if *found >= limit {
                break;
            }
            // The search still stands on the last part's solution.
            if part + 1 < parts {
                self.search.enter(part);
                self.search.return_to(self.solution.part(part), budget)?;
            }
            let in_later_parts = *found;
            while *found < limit && self.search.find_another(budget)? {
                *found = found.saturating_add(in_later_parts);
                let variant = self.solution.with_part(part, self.search.part_bulbs());
                if visit(variant).is_break() {
                    return Ok(());
                }
                // A visit takes time in proportion to the whole board.
                self.search.charge(variant.len());
            }
        }
        Ok(())
    }
}
