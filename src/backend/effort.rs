//! What the calls to solvers for one puzzle share: their budget, and the account of their cost.

use std::time::Duration;

use crate::base::budget::Budget;
use crate::base::finding::{Stop, caught};
use crate::base::platform::Instant;
use crate::outside::process::Program;

/// What a model cost, summed over its sub-models.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub variables: usize,
    pub constraints: usize,
    pub solver_calls: usize,
    pub solving: Duration,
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
        Self { budget, sat_solver, effort: Effort::default(), keeps_names: false }
    }

    pub(super) fn call_solver<T>(&mut self, solve: impl FnOnce(&Self) -> Result<T, Stop>) -> Result<T, Stop> {
        self.budget.check()?;
        let start = Instant::now();
        let result = caught(|| solve(self));
        self.effort.solver_calls += 1;
        self.effort.solving += start.elapsed();
        result
    }
}
