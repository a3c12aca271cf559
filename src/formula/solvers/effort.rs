//! The account of what the calls to solvers cost.

use std::time::Duration;

use super::outside::Outside;
use crate::base::budget::Budget;
use crate::base::finding::{Stop, caught};
use crate::base::system::platform::Instant;

/// What a model cost, summed over its sub-models.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub variables: usize,
    pub constraints: usize,
    pub solver_calls: usize,
    pub encoding: Duration,
    pub solving: Duration,
    /// The time that callers spent on the solutions that they were shown.
    pub visiting: Duration,
    /// Whether an encoder gave a linear program.
    pub is_linear: bool,
    /// The conflicts of a SAT solver, where it tells them.
    pub conflicts: Option<u64>,
    /// The nodes of an ILP solver, where it tells them.
    pub nodes: Option<u64>,
}

impl Effort {
    /// Adds the cost of another question to the same formula, whose size counts once.
    pub fn and_then(mut self, later: Self) -> Self {
        self.solver_calls += later.solver_calls;
        self.encoding += later.encoding;
        self.solving += later.solving;
        self.add_conflicts(later.conflicts);
        self.add_nodes(later.nodes);
        self
    }

    pub(super) fn add_conflicts(&mut self, more: Option<u64>) {
        self.conflicts = sum_of_known(self.conflicts, more);
    }

    pub(super) fn add_nodes(&mut self, more: Option<u64>) {
        self.nodes = sum_of_known(self.nodes, more);
    }
}

fn sum_of_known(first: Option<u64>, second: Option<u64>) -> Option<u64> {
    match (first, second) {
        (Some(first), Some(second)) => Some(first.saturating_add(second)),
        _ => first.or(second),
    }
}

/// Which solvers are called, what they may spend, and what they have spent.
pub(super) struct Account<'a> {
    pub budget: &'a Budget,
    pub outside: &'a Outside,
    pub effort: &'a mut Effort,
}

impl Account<'_> {
    /// Books one call. A panic in the solver becomes a stop.
    pub fn call_solver<T>(
        &mut self,
        solve: impl FnOnce(&Budget) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        self.budget.check()?;
        let start = Instant::now();
        let result = caught(|| solve(self.budget));
        self.effort.solver_calls += 1;
        self.effort.solving += start.elapsed();
        result
    }
}
