//! Hands each formula to the solver for its kind.

use std::ops::ControlFlow;
use std::time::Duration;

use super::effort::{Account, Effort};
use super::outside::Outside;
use super::{ilp, ilp_library, sat};
use crate::base::budget::Budget;
use crate::base::finding::{Finding, Stop};
use crate::base::system::platform::Instant;
use crate::formula::{Assignment, Formula, Linear};

/// Solves the formulas of one puzzle within one budget.
pub(crate) struct Backend {
    pub budget: Budget,
    pub outside: Outside,
    pub effort: Effort,
    /// Whether formulas are to name their helper variables and constraints.
    pub keeps_names: bool,
}

impl Backend {
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            outside: Outside::default(),
            effort: Effort::default(),
            keeps_names: false,
        }
    }

    /// Runs a model's work, and gives its cost. What is neither solving nor visiting is encoding.
    pub fn account_for<T>(mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Effort) {
        let start = Instant::now();
        let result = work(&mut self);
        let booked = self.effort.solving + self.effort.visiting;
        self.effort.encoding = start.elapsed().saturating_sub(booked);
        (result, self.effort)
    }

    /// The solution with the highest objective, among those that reach `at_least`.
    pub fn maximise(
        &mut self,
        formula: Formula,
        at_least: Option<i64>,
    ) -> Finding<Option<Assignment>> {
        Finding::of(|best| match formula {
            Formula::Cnf(cnf) => sat::Search::new(cnf, self.account()).maximise(at_least, best),
            Formula::Linear(linear) => ilp::maximise(&mut self.account(), linear, at_least, best),
        })
    }

    /// Visits solutions with distinct decisions, until there is none left or `visit` breaks.
    pub fn enumerate(
        &mut self,
        formula: Formula,
        mut visit: impl FnMut(&[bool]) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let mut visiting = Duration::ZERO;
        let timed_visit = &mut |decisions: &[bool]| {
            let start = Instant::now();
            let flow = visit(decisions);
            visiting += start.elapsed();
            flow
        };
        let result = match formula {
            Formula::Cnf(cnf) => sat::Search::new(cnf, self.account()).enumerate(timed_visit),
            Formula::Linear(linear) => ilp::enumerate(&mut self.account(), linear, timed_visit),
        };
        self.effort.visiting += visiting;
        result
    }

    /// The optimum of a linear program if its variables need not be whole. `None` if it has none,
    /// and for clauses.
    pub fn relaxation(&mut self, formula: &Formula) -> Result<Option<f64>, Stop> {
        let Formula::Linear(linear) = formula else {
            return Ok(None);
        };
        self.account()
            .call_solver(|budget| ilp_library::relaxation(linear, budget))
    }

    /// The value of every variable, helpers too, in a best solution of a linear program.
    pub fn best_values(&mut self, linear: &Linear) -> Result<Option<Vec<f64>>, Stop> {
        let mut best = None;
        ilp::search(&mut self.account(), linear, &mut best)?;
        Ok(best)
    }

    fn account(&mut self) -> Account<'_> {
        Account {
            budget: &self.budget,
            outside: &self.outside,
            effort: &mut self.effort,
        }
    }
}
