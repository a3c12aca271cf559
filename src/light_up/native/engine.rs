//! What the engine is asked: a solution, an optimum or a count, each put together part by part.

use std::ops::ControlFlow;

use fearless_simd::Level;

use crate::base::budget::Budget;
use crate::base::finding::{Finding, Stop};
use crate::base::pacer::{Pacer, Work};
use crate::light_up::native::cdcl::search::{Demand, Search};
use crate::light_up::native::journal::{Journal, Scribe};
use crate::light_up::native::opening::Opening;
use crate::light_up::native::propagation::trail::Value;
use crate::light_up::native::quick::bitboard::Bitboard;
use crate::light_up::native::quick::compact;
use crate::light_up::{Board, Instance, Objective};

/// The engine. It keeps its memory from one board to the next, and nothing else.
#[derive(Default)]
pub(crate) struct Native {
    opening: Opening,
    pub(crate) search: Search,
    /// One solution: the bulbs that every solution has, then those of each part.
    bulbs: Vec<usize>,
    /// Where each part's bulbs start in `bulbs`, and where the last end.
    starts: Vec<usize>,
    variant: Vec<usize>,
    /// A list that [`Native::recycle`] took back.
    spare: Vec<usize>,
}

impl Native {
    /// Finds a solution that is best for `objective`.
    pub fn solve<'a>(
        &mut self,
        instance: impl Into<Instance<'a>>,
        objective: Objective,
        budget: &Budget,
    ) -> Finding<Option<Vec<usize>>> {
        let instance = instance.into();
        if objective == Objective::Any
            && let Some(bits) = Bitboard::search(instance, 1)
        {
            let best = bits.solutions().next().map(|solution| {
                let mut bulbs = std::mem::take(&mut self.spare);
                bulbs.clear();
                bulbs.extend(solution);
                bulbs
            });
            return Finding::finished(best);
        }
        let mut is_solvable = false;
        let mut run = || {
            is_solvable = self.open(instance) && self.solve_each_part(objective, budget)?;
            if is_solvable && objective != Objective::Any {
                self.improve_each_part(objective, budget)?;
            }
            Ok(())
        };
        let stop = run().err();
        let best = is_solvable.then(|| {
            self.bulbs.sort_unstable();
            std::mem::replace(&mut self.bulbs, std::mem::take(&mut self.spare))
        });
        Finding { value: best, stop }
    }

    /// Has the journal told of the next task, and no other may follow. It must be a count up to 2
    /// of this board without marks, or [`Native::refute_better`]. The quick searches keep no
    /// reasons, and so are left out.
    pub fn keep_journal(&mut self, journal: Box<dyn Journal>, board: &Board) {
        self.search.scribe = Some(Scribe::new(journal, board.size.area()));
    }

    /// Repeats the last search of an optimum, for the journal: that no part has a better solution
    /// than in `best`.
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
        for part in 0..self.search.parts().count() {
            self.search.enter(part);
            let layout = self.search.propagator().layout();
            let cells: Vec<_> = self
                .search
                .parts()
                .cells()
                .iter()
                .map(|&cell| layout.board_index(cell))
                .collect();
            let bulbs = cells
                .iter()
                .filter(|cell| best.binary_search(cell).is_ok())
                .count();
            let (demand, count, has_bulb) = match objective {
                Objective::Most => (Demand::MoreThan(bulbs), cells.len() - bulbs, false),
                _ => (Demand::FewerThan(bulbs), bulbs, true),
            };
            self.search
                .scribe
                .iter_mut()
                .for_each(|scribe| scribe.journal.suppose_fewer(count, &cells, has_bulb));
            if self.search.find(demand, budget)? {
                return Err(contradiction());
            }
        }
        Ok(())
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
        visit: impl FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Finding<u64> {
        Finding::of(|found| self.count_into(found, instance.into(), limit, budget, visit))
            .map(|found| found.min(limit))
    }

    /// `found` is at all times a number of solutions that are known to exist.
    fn count_into(
        &mut self,
        found: &mut u64,
        instance: Instance,
        limit: u64,
        budget: &Budget,
        mut visit: impl FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let quick_limit = usize::try_from(limit)
            .ok()
            .filter(|_| self.search.scribe.is_none());
        if let Some(bits) = quick_limit.and_then(|limit| Bitboard::search(instance, limit)) {
            let _ = bits.solutions().try_for_each(|solution| {
                self.bulbs.clear();
                self.bulbs.extend(solution);
                visit(&self.bulbs)
            });
            *found = bits.solutions().len() as u64;
            return Ok(());
        }
        if !self.open(instance) {
            return Ok(());
        }
        if let Some(solutions) =
            quick_limit.and_then(|limit| compact::search(Level::new(), &self.opening, limit))
        {
            let settled = self.bulbs.len();
            let _ = solutions.iter().try_for_each(|solution| {
                self.bulbs.truncate(settled);
                self.bulbs.extend(solution);
                visit(&self.bulbs)
            });
            *found = solutions.len() as u64;
            return Ok(());
        }
        if !self.solve_each_part(Objective::Any, budget)? {
            return Ok(());
        }
        *found = 1;
        if visit(&self.bulbs).is_break() {
            return Ok(());
        }
        let parts = self.search.parts().count();
        for part in (0..parts).rev() {
            if *found >= limit {
                break;
            }
            // The search still stands on the last part's solution.
            if part + 1 < parts {
                self.return_to_solution(part, budget)?;
            }
            let in_later_parts = *found;
            while *found < limit
                && self.search.exclude_solution()
                && self.search.find(Demand::Nothing, budget)?
            {
                *found = found.saturating_add(in_later_parts);
                self.variant.clear();
                self.variant
                    .extend_from_slice(&self.bulbs[..self.starts[part]]);
                self.variant
                    .extend_from_slice(&self.bulbs[self.starts[part + 1]..]);
                self.variant.extend(part_bulbs(&self.search));
                if visit(&self.variant).is_break() {
                    return Ok(());
                }
                // A visit takes time in proportion to the whole board.
                self.search.charge(self.variant.len());
            }
        }
        Ok(())
    }

    /// Plays the opening, and starts `bulbs` with its own. Returns false if the board plainly has
    /// no solution.
    fn open(&mut self, instance: Instance) -> bool {
        let Self { opening, bulbs, .. } = self;
        let is_alive = match &mut self.search.scribe {
            Some(scribe) => scribe.settle(opening, instance.board),
            None => opening.settle(instance).is_ok(),
        };
        bulbs.clear();
        if is_alive {
            opening.frame.for_each(&opening.state.bulbs, |place| {
                bulbs.push(instance.board.size.index_at(place))
            });
        }
        is_alive
    }

    /// Must follow the opening.
    fn solve_each_part(&mut self, objective: Objective, budget: &Budget) -> Result<bool, Stop> {
        if !self.search.load(&self.opening, budget)? {
            return Ok(false);
        }
        let propagator = self.search.propagator();
        let (layout, trail) = (propagator.layout(), propagator.trail());
        let settled = trail
            .facts()
            .iter()
            .filter(|fact| fact.holds() && layout.is_cell(fact.var()));
        self.bulbs
            .extend(settled.map(|bulb| layout.board_index(bulb.var())));
        self.starts.clear();
        self.starts.push(self.bulbs.len());
        for part in 0..self.search.parts().count() {
            self.search.enter(part);
            if objective == Objective::Most {
                self.search.try_a_matching_first(budget)?;
            }
            if !self.search.find(Demand::Nothing, budget)? {
                return Ok(false);
            }
            self.bulbs.extend(part_bulbs(&self.search));
            self.starts.push(self.bulbs.len());
        }
        Ok(true)
    }

    fn improve_each_part(&mut self, objective: Objective, budget: &Budget) -> Result<(), Stop> {
        let mut pacer = Pacer::default();
        for part in 0..self.search.parts().count() {
            self.search.enter(part);
            loop {
                let best = self.starts[part + 1] - self.starts[part];
                let demand = if objective == Objective::Most {
                    Demand::MoreThan(best)
                } else {
                    Demand::FewerThan(best)
                };
                if !self.search.find(demand, budget)? {
                    break;
                }
                self.adopt(part);
                pacer.charge_clock(Work::items(self.bulbs.len()), budget)?;
            }
        }
        Ok(())
    }

    /// Puts the solution that the search stands on in place of the part's earlier one.
    fn adopt(&mut self, part: usize) {
        let before = self.bulbs.len();
        self.bulbs.splice(
            self.starts[part]..self.starts[part + 1],
            part_bulbs(&self.search),
        );
        for start in &mut self.starts[part + 1..] {
            *start = *start + self.bulbs.len() - before;
        }
    }

    /// Makes the search stand on a part's recorded solution again.
    fn return_to_solution(&mut self, part: usize, budget: &Budget) -> Result<(), Stop> {
        self.search.enter(part);
        for &bulb in &self.bulbs[self.starts[part]..self.starts[part + 1]] {
            self.search
                .place_known_bulb(self.search.propagator().layout().cell_at(bulb));
        }
        self.search.find(Demand::Nothing, budget).map(drop)
    }
}

/// The bulbs of the solution that the search stands on, in the current part.
fn part_bulbs(search: &Search) -> impl Iterator<Item = usize> {
    let (layout, trail) = (search.propagator().layout(), search.propagator().trail());
    let bulbs = search
        .parts()
        .cells()
        .iter()
        .filter(|&&cell| trail.value(cell) == Value::True);
    bulbs.map(|&bulb| layout.board_index(bulb))
}
