//! What the calls to solvers for one puzzle share: their budget, and the account of their cost.

use std::time::Duration;

use crate::base::budget::Budget;
use crate::base::finding::{Stop, caught};
use crate::base::platform::Instant;
use crate::process::program::Program;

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
    /// The conflicts of a SAT solver and the nodes of an ILP solver, where it tells them.
    pub conflicts: Option<u64>,
    pub nodes: Option<u64>,
}

impl Effort {
    /// Adds the cost of another question to the same formula, whose size counts once.
    pub fn and_then(mut self, later: Self) -> Self {
        self.solver_calls += later.solver_calls;
        self.encoding += later.encoding;
        self.solving += later.solving;
        add(&mut self.conflicts, later.conflicts);
        add(&mut self.nodes, later.nodes);
        self
    }
}

/// Solves the formulas of one puzzle within one budget.
pub(crate) struct Backend {
    pub budget: Budget,
    /// Takes the place of varisat.
    pub sat_solver: Option<Program>,
    pub effort: Effort,
    /// Whether formulas are to name their helper variables and constraints.
    pub keeps_names: bool,
}

impl Backend {
    pub fn new(budget: Budget, sat_solver: Option<Program>) -> Self {
        Self {
            budget,
            sat_solver,
            effort: Effort::default(),
            keeps_names: false,
        }
    }

    /// Runs a model's work, and gives its cost. What is neither solving nor visiting is encoding.
    pub fn account_for<T>(mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Effort) {
        let start = Instant::now();
        let result = self.budget.clone().metered(|| work(&mut self));
        self.effort.encoding = start
            .elapsed()
            .saturating_sub(self.effort.solving + self.effort.visiting);
        (result, self.effort)
    }

    pub(in crate::formula) fn call_solver<T>(
        &mut self,
        solve: impl FnOnce(&Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        self.budget.check()?;
        let start = Instant::now();
        let result = caught(|| solve(self));
        self.effort.solver_calls += 1;
        self.effort.solving += start.elapsed();
        result
    }
}

/// Adds to a figure that may not be known.
pub(in crate::formula) fn add(total: &mut Option<u64>, more: Option<u64>) {
    *total = more
        .map(|more| more.saturating_add(total.unwrap_or(0)))
        .or(*total);
}
