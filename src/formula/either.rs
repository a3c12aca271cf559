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

/// The values of the decisions in one solution, and what the objective comes to there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Assignment {
    pub decisions: Vec<bool>,
    pub value: i64,
}

/// A *constraint* is a clause of the one kind, and a row of the other.
#[derive(Clone)]
pub(crate) enum Formula {
    Cnf(Cnf),
    Linear(Linear),
}

impl Formula {
    /// Fails if the formula ran out of time or memory, and so is incomplete.
    pub fn check(&self) -> Result<(), Stop> {
        match self {
            Self::Cnf(cnf) => cnf.check(),
            Self::Linear(linear) => linear.check(),
        }
    }

    pub fn decision_count(&self) -> usize {
        match self {
            Self::Cnf(cnf) => cnf.decision_count(),
            Self::Linear(linear) => linear.decision_count(),
        }
    }

    pub fn variable_count(&self) -> usize {
        match self {
            Self::Cnf(cnf) => cnf.variable_count(),
            Self::Linear(linear) => linear.columns.len(),
        }
    }

    pub fn constraint_count(&self) -> usize {
        match self {
            Self::Cnf(cnf) => cnf.clause_count(),
            Self::Linear(linear) => linear.rows.len(),
        }
    }

    pub fn constraint_name(&self, index: usize) -> Option<String> {
        match self {
            Self::Cnf(cnf) => cnf.clause_name(index),
            Self::Linear(linear) => linear.row_name(index),
        }
    }

    /// The decisions that no constraint has.
    pub fn absent_decisions(&self) -> Vec<usize> {
        let mut occurs = vec![false; self.variable_count()];
        match self {
            Self::Cnf(cnf) => {
                for lit in cnf.clauses().flatten() {
                    occurs[lit.variable()] = true;
                }
            }
            Self::Linear(linear) => {
                for &(_, Var(index)) in linear.rows.iter().flat_map(|row| &row.terms) {
                    occurs[index] = true;
                }
            }
        }
        (0..self.decision_count())
            .filter(|&decision| !occurs[decision])
            .collect()
    }

    /// The formula with only these constraints, which are in rising order.
    pub fn keeping(&self, constraints: &[usize]) -> Self {
        match self {
            Self::Cnf(cnf) => Self::Cnf(cnf.keeping(constraints)),
            Self::Linear(linear) => Self::Linear(linear.keeping(constraints)),
        }
    }

    /// Requires a decision to have this value.
    pub fn fix(&mut self, decision: usize, value: bool) {
        match self {
            Self::Cnf(cnf) => cnf.add_clause([Lit::new(decision, value)]),
            Self::Linear(linear) => {
                linear.add_row([(1, Var(decision))], Relation::Equal, value.into());
            }
        }
    }

    /// Requires at most `most` of these decisions to have their value.
    pub fn limit(&mut self, decisions: &[(usize, bool)], most: usize) {
        match self {
            Self::Cnf(cnf) => {
                let lits = decisions
                    .iter()
                    .map(|&(decision, value)| Lit::new(decision, value));
                cnf.at_most(lits, most);
            }
            Self::Linear(linear) => linear.at_most(decisions, most),
        }
    }

    /// Adds 1 to the objective for each decision that holds.
    pub fn reward_decisions(&mut self) {
        match self {
            Self::Cnf(cnf) => {
                for decision in cnf.decisions() {
                    cnf.reward(decision, 1);
                }
            }
            Self::Linear(linear) => {
                for decision in linear.decisions() {
                    linear.reward(decision, 1);
                }
            }
        }
    }

    /// Takes 1 off the objective for each decision that holds.
    pub fn penalise_decisions(&mut self) {
        match self {
            Self::Cnf(cnf) => {
                // A weight cannot be negative, but -x is the same as (not x) - 1.
                for decision in cnf.decisions() {
                    cnf.reward(!decision, 1);
                    cnf.offset -= 1;
                }
            }
            Self::Linear(linear) => {
                for decision in linear.decisions() {
                    linear.reward(decision, -1);
                }
            }
        }
    }

    /// Requires the objective to be at least `value`.
    pub fn require_objective(&mut self, value: i64) -> Result<(), Stop> {
        match self {
            Self::Cnf(cnf) => cnf.require_objective(value),
            Self::Linear(linear) => linear.require_objective(value),
        }
        self.check()
    }

    pub fn forget_objective(&mut self) {
        match self {
            Self::Cnf(cnf) => {
                cnf.rewards.clear();
                cnf.offset = 0;
            }
            Self::Linear(linear) => {
                for column in &mut linear.columns {
                    column.reward = 0.0;
                }
                linear.offset = 0.0;
            }
        }
    }
}
