//! Takes the questions. The solver gets only what propagation leaves of each.

use super::bounds::{Bounds, Conflict};
use super::remainder::{self, OpenRows};
use crate::base::finding::Stop;
use crate::formula::linear::exact;
use crate::formula::{Assignment, Backend, Formula};

pub(crate) struct Probe {
    formula: Formula,
    /// `None` if propagation alone refutes the formula.
    bounds: Option<Bounds>,
}

impl Probe {
    pub fn new(formula: Formula) -> Self {
        Self {
            bounds: Bounds::of(&formula).ok(),
            formula,
        }
    }

    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    /// How many decisions propagation alone settles. That is all of them if it refutes the formula.
    pub fn settled(&self) -> usize {
        let decisions = self.formula.decision_count();
        let Some(bounds) = &self.bounds else {
            return decisions;
        };
        (0..decisions)
            .filter(|&decision| bounds.value(decision).is_some())
            .count()
    }

    /// The best solution with these decisions, among those that reach `at_least`.
    pub fn best(
        &mut self,
        fixed: &[(usize, bool)],
        at_least: Option<i64>,
        backend: &mut Backend,
    ) -> Result<Option<Assignment>, Stop> {
        backend.budget.check()?;
        let Some(bounds) = &mut self.bounds else {
            return Ok(None);
        };
        match bounds.assuming(fixed, |bounds| remainder::of(&self.formula, bounds)) {
            Ok(rest) => backend.maximise(rest, at_least).complete(),
            Err(Conflict) => Ok(None),
        }
    }

    /// Whether exact arithmetic confirms that these decisions have a solution that reaches
    /// `at_least`.
    pub fn confirms(
        &mut self,
        decisions: &[bool],
        at_least: Option<i64>,
        backend: &mut Backend,
    ) -> Result<bool, Stop> {
        // Clauses know no tolerance.
        let Formula::Linear(whole) = &self.formula else {
            return Ok(true);
        };
        let Some(bounds) = &mut self.bounds else {
            return Ok(false);
        };
        let fixed: Vec<_> = decisions.iter().copied().enumerate().collect();
        let Ok(open) = bounds.assuming(&fixed, |bounds| OpenRows::of(whole, bounds)) else {
            return Ok(false);
        };
        let Some(values) = backend.best_values(&open.rest)? else {
            return Ok(false);
        };

        let mut question = whole.clone();
        if let Some(floor) = at_least {
            question.require_objective(floor);
        }
        question.check()?;
        exact::holds(&question, &open.complete(&values), &backend.budget)
    }
}
