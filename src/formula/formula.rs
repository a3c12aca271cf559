//! A formula of either kind, and a solution to one.

use super::cnf::{Cnf, Counter, Lit};
use super::linear::{IlpSolver, Linear, Relation, Var};
use crate::base::finding::Stop;

/// The kind of formula to build, with the choices that go with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Sat(Counter),
    Ilp(IlpSolver),
}

#[derive(Clone)]
pub(crate) enum Formula {
    Cnf(Cnf),
    Linear(Linear),
}

impl Formula {
    pub fn check(&self) -> Result<(), Stop> {
        match self {
            Self::Cnf(cnf) => cnf.check(),
            Self::Linear(linear) => linear.check(),
        }
    }

    /// Adds 1 to the objective for each decision that holds, or with `is_gain` false takes 1 off.
    pub fn reward_decisions(&mut self, is_gain: bool) {
        match self {
            Self::Cnf(cnf) => {
                for decision in cnf.decisions() {
                    cnf.reward(if is_gain { decision } else { !decision }, 1);
                    cnf.offset -= i64::from(!is_gain);
                }
            }
            Self::Linear(linear) => linear
                .decisions()
                .into_iter()
                .for_each(|decision| linear.reward(decision, if is_gain { 1 } else { -1 })),
        }
    }

    /// Requires a decision to have this value.
    pub fn fix(&mut self, decision: usize, value: bool) {
        match self {
            Self::Cnf(cnf) => cnf.add_clause([Lit::new(decision, value)]),
            Self::Linear(linear) => {
                linear.add_row([(1, Var(decision))], Relation::Equal, value.into())
            }
        }
    }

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
