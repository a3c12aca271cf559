//! Hands a formula to the solver for its kind.

use std::ops::ControlFlow;

use super::{Assignment, Backend, Formula, ilp, sat};
use crate::base::finding::{Finding, Stop};

impl Backend {
    /// The solution with the highest objective, among those that reach `at_least`.
    pub fn maximise(&mut self, formula: Formula, at_least: Option<i64>) -> Finding<Option<Assignment>> {
        Finding::of(|best| match formula {
            Formula::Cnf(cnf) => sat::maximise(self, cnf, at_least, best),
            Formula::Linear(linear) => ilp::maximise(self, linear, at_least, best),
        })
    }

    /// Visits solutions with distinct decisions, until there is none left or `visit` breaks.
    pub fn enumerate(&mut self, formula: Formula, visit: impl FnMut(&[bool]) -> ControlFlow<()>) -> Result<(), Stop> {
        match formula {
            Formula::Cnf(cnf) => sat::enumerate(self, cnf, visit),
            Formula::Linear(linear) => ilp::enumerate(self, linear, visit),
        }
    }
}
