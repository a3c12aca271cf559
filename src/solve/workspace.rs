//! The memory of the native engine and of the rules, and counts that the rules replay.

use std::ops::ControlFlow;

use super::outcome::Outcome;
use crate::base::budget::Budget;
use crate::base::finding::{Finding, Stop};
use crate::light_up::native::Native;
use crate::light_up::rules::Referee;
use crate::light_up::{Board, Instance};
use crate::puzzle::Solution;

/// Memory that a [`Solver`](crate::Solver) keeps from one puzzle to the next, which saves most of
/// the time on small boards. It never affects a result.
#[derive(Default)]
pub struct Workspace {
    pub(crate) native: Native,
    pub(crate) referee: Referee,
}

impl Workspace {
    /// An empty workspace.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes back the memory of an outcome that has been dealt with.
    pub fn recycle(&mut self, outcome: Outcome) {
        if let Some(Solution::Bulbs(bulbs)) = outcome.answer {
            self.native.recycle(bulbs);
        }
    }

    /// Counts natively. `visit` sees each solution that the engine shows, once the rules have
    /// passed it.
    pub(crate) fn count<'a>(
        &mut self,
        instance: impl Into<Instance<'a>>,
        limit: u64,
        budget: &Budget,
        mut visit: impl FnMut(&[usize]),
    ) -> Finding<u64> {
        let instance = instance.into();
        replaying(instance, &mut self.referee, |replay| {
            self.native.count(instance, limit, budget, |bulbs| {
                replay(bulbs).map_continue(|()| visit(bulbs))
            })
        })
    }

    /// A solution in row-major order, if there is one.
    pub(crate) fn one_solution(
        &mut self,
        instance: Instance,
        budget: &Budget,
    ) -> Result<Option<Vec<usize>>, Stop> {
        let mut solution = None;
        let keep = |bulbs: &[usize]| {
            solution = Some(itertools::sorted_unstable(bulbs.iter().copied()).collect())
        };
        self.count(instance, 1, budget, keep).complete()?;
        Ok(solution)
    }

    /// Up to two solutions, each in row-major order.
    pub(crate) fn two_solutions(
        &mut self,
        board: &Board,
        budget: &Budget,
    ) -> Finding<Vec<Vec<usize>>> {
        Finding::of(|solutions: &mut Vec<Vec<usize>>| {
            let keep = |bulbs: &[usize]| {
                solutions.push(itertools::sorted_unstable(bulbs.iter().copied()).collect())
            };
            self.count(board, 2, budget, keep).complete().map(drop)
        })
    }
}

impl std::fmt::Debug for Workspace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Workspace").finish_non_exhaustive()
    }
}

/// Runs a search, and has the rules replay every solution that it shows.
pub(crate) fn replaying<T>(
    Instance { board, marks }: Instance,
    referee: &mut Referee,
    search: impl FnOnce(&mut dyn FnMut(&[usize]) -> ControlFlow<()>) -> Finding<T>,
) -> Finding<T> {
    let mut verdict = Ok(());
    let found = search(&mut |bulbs| {
        if verdict.is_ok() {
            verdict = referee
                .verify(board, bulbs)
                .and_then(|()| marks.verify(board, bulbs));
        }
        if verdict.is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    Finding {
        stop: verdict.err().map(Stop::Invalid).or(found.stop),
        ..found
    }
}
