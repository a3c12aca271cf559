//! Formulas as data, and the solvers and file formats for them. Nothing here knows a puzzle.
//!
//! The first variables of a formula are its *decisions*: the only ones that a solution is read from,
//! and the only ones that tell two solutions apart.

mod circuit;
mod cnf;
pub(crate) mod drat;
mod ilp;
mod linear;
mod meter;
mod sat;
pub(crate) mod solution_file;
pub(crate) mod write;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

pub(crate) use circuit::{Circuit, Signal};
pub(crate) use cnf::{AtMostOne, Counter};
pub use cnf::{Cnf, Lit};
pub(crate) use ilp::IlpSolver;
pub use linear::{Linear, Relation, Var};

use crate::base::budget::{Budget, Finding, Stop};
use crate::outside::process::Program;

/// The kind of formula to build, with the choices that go with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Sat(Counter),
    Ilp(IlpSolver),
}

pub(crate) enum Formula {
    Cnf(Cnf),
    Linear(Linear),
}

impl Formula {
    /// Requires the objective to be at least `value`.
    pub fn require_objective(&mut self, value: i64) -> Result<(), Stop> {
        match self {
            Self::Cnf(cnf) => {
                cnf.require_objective(value);
                cnf.check()
            }
            Self::Linear(linear) => {
                linear.require_objective(value);
                linear.check()
            }
        }
    }
}

/// The values of the decisions in one solution, and what the objective comes to there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Assignment {
    pub decisions: Vec<bool>,
    pub value: i64,
}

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
}

impl Backend {
    pub fn new(budget: Budget, sat_solver: Option<Program>) -> Self {
        Self { budget, sat_solver, effort: Effort::default() }
    }

    /// The solution with the highest objective, among those that reach `at_least`.
    pub fn maximise(&mut self, formula: Formula, at_least: Option<i64>) -> Finding<Assignment> {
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

    fn call_solver<T>(&mut self, solve: impl FnOnce(&Self) -> Result<T, Stop>) -> Result<T, Stop> {
        self.budget.check()?;
        let start = Instant::now();
        let result = solve(self);
        self.effort.solver_calls += 1;
        self.effort.solving += start.elapsed();
        result
    }
}
