//! A formula's size, and the formulas that an audit derives from it.

use crate::base::finding::Stop;
use crate::formula::solvers::ilp;
use crate::formula::{Backend, Cnf, Formula, Linear, Lit, Var};

impl Formula {
    pub fn decision_count(&self) -> usize {
        match self {
            Self::Cnf(cnf) => cnf.decision_count(),
            Self::Linear(linear) => linear.decisions,
        }
    }

    /// The numbers of variables and of constraints.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Cnf(cnf) => (cnf.variable_count(), cnf.clause_count()),
            Self::Linear(linear) => (linear.columns.len(), linear.rows.len()),
        }
    }

    pub fn constraint_name(&self, index: usize) -> Option<String> {
        let (Self::Cnf(Cnf { names, .. }) | Self::Linear(Linear { names, .. })) = self;
        names.constraint(index, self.size().1)
    }

    /// The formula with only these constraints, which are in rising order.
    pub fn keeping(&self, constraints: &[usize]) -> Self {
        let is_kept = |index| constraints.binary_search(&index).is_ok();
        match self {
            Self::Cnf(cnf) => Self::Cnf(cnf.keeping(is_kept)),
            Self::Linear(linear) => {
                let mut kept = linear.clone();
                kept.rows = constraints
                    .iter()
                    .map(|&index| linear.rows[index].clone())
                    .collect();
                Self::Linear(kept)
            }
        }
    }

    /// Drops the objective.
    pub fn forget_objective(&mut self) {
        match self {
            Self::Cnf(cnf) => (cnf.rewards, cnf.offset) = Default::default(),
            Self::Linear(linear) => {
                linear
                    .columns
                    .iter_mut()
                    .for_each(|column| column.reward = 0.0);
                linear.offset = 0.0;
            }
        }
    }

    /// Requires at most `most` of these decisions to have their value.
    pub fn limit(&mut self, decisions: &[(usize, bool)], most: usize) {
        match self {
            Self::Cnf(cnf) => cnf.at_most(
                decisions
                    .iter()
                    .map(|&(decision, value)| Lit::new(decision, value)),
                most,
            ),
            Self::Linear(linear) => {
                let terms = decisions
                    .iter()
                    .map(|&(decision, value)| (if value { 1 } else { -1 }, Var(decision)));
                let negated = decisions.iter().filter(|(_, value)| !value).count();
                linear.add_row(
                    terms,
                    crate::formula::Relation::AtMost,
                    most as i64 - negated as i64,
                );
            }
        }
    }

    /// The optimum of a linear program whose variables need not be whole. `None` if it has none.
    pub fn relaxation(&self, backend: &mut Backend) -> Result<Option<f64>, Stop> {
        let Self::Linear(linear) = self else {
            return Ok(None);
        };
        backend.call_solver(|backend| ilp::relaxation(linear, &backend.budget))
    }

    /// The same kind of formula with the same decisions, and nothing else.
    pub(in crate::formula) fn blank(&self) -> Self {
        let mut blank = self.keeping(&[]);
        blank.forget_objective();
        match &mut blank {
            Self::Cnf(cnf) => {
                (cnf.variables, cnf.names) = (cnf.decision_count(), Default::default())
            }
            Self::Linear(linear) => (linear.columns, linear.names) = Default::default(),
        }
        blank
    }
}
