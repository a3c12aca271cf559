//! Hands a formula to the solver for its kind.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::base::finding::{Finding, Stop};
use crate::base::platform::Instant;
use crate::formula::solvers::ilp;
use crate::formula::solvers::sat;
use crate::formula::{Assignment, Backend, Formula};

impl Backend {
    /// The solution with the highest objective, among those that reach `at_least`.
    pub fn maximise(
        &mut self,
        formula: Formula,
        at_least: Option<i64>,
    ) -> Finding<Option<Assignment>> {
        Finding::of(|best| match formula {
            Formula::Cnf(cnf) => sat::maximise(self, cnf, at_least, best),
            Formula::Linear(linear) => ilp::maximise(self, linear, at_least, best),
        })
    }

    /// Visits solutions with distinct decisions, until there is none left or `visit` breaks.
    pub fn enumerate(
        &mut self,
        formula: Formula,
        mut visit: impl FnMut(&[bool]) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let mut visiting = Duration::ZERO;
        let timed_visit = |decisions: &[bool]| {
            let start = Instant::now();
            let flow = visit(decisions);
            visiting += start.elapsed();
            flow
        };
        let result = match formula {
            Formula::Cnf(cnf) => sat::enumerate(self, cnf, timed_visit),
            Formula::Linear(linear) => ilp::enumerate(self, linear, timed_visit),
        };
        self.effort.visiting += visiting;
        result
    }
}
