//! A linear program while it is read, with its variables by name.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::expected::{Expected, Numbering};
use crate::base::error::Error;
use crate::base::text::quoted;
use crate::formula::linear::{Column, Interval, Term};
use crate::formula::{IlpSolver, Linear, Relation, Var};

/// A bound of an integer variable that is this near to a whole number stands for it.
const INTEGER_TOLERANCE: f64 = 1e-6;
/// How many of the expected names an error shows.
const NAMES_SHOWN: usize = 3;

/// Which way a file's objective goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sense {
    Minimise,
    Maximise,
}

pub(super) struct Draft<'a> {
    linear: Linear,
    expected: &'a Expected<'a>,
    decisions: FxHashMap<&'a str, Var>,
    /// The variables that the file has named so far.
    known: FxHashMap<&'a str, Var>,
    pub sense: Sense,
}

impl<'a> Draft<'a> {
    pub fn new(expected: &'a Expected<'a>) -> Self {
        let names = expected.decisions;
        let budget = expected.backend.budget.clone();
        let linear = Linear::new(names.len(), IlpSolver::default(), budget)
            .keeping_names(expected.backend.keeps_names);
        Self {
            decisions: names
                .iter()
                .map(String::as_str)
                .zip(linear.decisions())
                .collect(),
            linear,
            expected,
            known: FxHashMap::default(),
            sense: Sense::Minimise,
        }
    }

    pub fn knows(&self, name: &str) -> bool {
        self.known.contains_key(name)
    }

    pub fn variable(&mut self, name: &'a str) -> Var {
        if let Some(&variable) = self.known.get(name) {
            return variable;
        }
        let variable = match self.decisions.get(name) {
            Some(&decision) => decision,
            None => self.add_helper(name),
        };
        self.known.insert(name, variable);
        variable
    }

    /// Until the file says otherwise, it is continuous and not negative.
    fn add_helper(&mut self, name: &str) -> Var {
        let variable = self
            .linear
            .add_column(Column::continuous(0.0, f64::INFINITY));
        self.linear.name_variable(variable, || name.to_owned());
        variable
    }

    pub fn column(&mut self, Var(index): Var) -> &mut Column {
        &mut self.linear.columns[index]
    }

    pub fn add_to_objective(&mut self, terms: &[Term], constant: f64) {
        for &(coefficient, variable) in terms {
            self.column(variable).reward += coefficient;
        }
        self.linear.offset += constant;
    }

    pub fn add_row(&mut self, name: &str, terms: &[Term], relation: Relation, bound: f64) {
        self.linear.name_constraints(|| name.to_owned());
        if bound.is_finite() {
            self.linear.add_real_row(terms.to_vec(), relation, bound);
            return;
        }
        // A row with an infinite bound either always holds or never does.
        match relation {
            Relation::AtMost if bound > 0.0 => {}
            Relation::AtLeast if bound < 0.0 => {}
            _ => self.add_false_row(),
        }
    }

    fn add_false_row(&mut self) {
        self.linear.add_row([], Relation::Equal, 1);
    }

    pub fn finish(mut self) -> Result<Linear, Error> {
        self.require_a_decision()?;
        self.linear.name_constraints(String::new);
        for index in 0..self.linear.columns.len() {
            self.settle_range(Var(index));
        }
        self.settle_objective();
        self.require_the_right_sense()?;
        Ok(self.linear)
    }

    /// Decisions are whole and from 0 to 1 whatever the file says, though it may fix them.
    fn settle_range(&mut self, variable: Var) {
        let is_decision = variable.0 < self.linear.decision_count();
        let column = self.column(variable);
        if is_decision {
            column.is_integer = true;
            column.min = column.min.max(0.0);
            column.max = column.max.min(1.0);
        }
        if column.is_integer {
            // Adding 0 turns -0 into 0.
            column.min = (column.min - INTEGER_TOLERANCE).ceil() + 0.0;
            column.max = (column.max + INTEGER_TOLERANCE).floor();
        }
        // Solvers differ on an empty range, but not on a false row.
        let Interval { min, max } = column.range();
        if min > max || min == f64::INFINITY || max == f64::NEG_INFINITY {
            *column = column.with_range(Interval::point(0.0));
            self.add_false_row();
        }
    }

    /// Makes the objective one to maximise, or drops it if it does not count.
    fn settle_objective(&mut self) {
        let sign = match self.sense {
            Sense::Minimise => -1.0,
            Sense::Maximise => 1.0,
        };
        let factor = sign * f64::from(self.expected.has_objective);
        self.linear.offset *= factor;
        for column in &mut self.linear.columns {
            column.reward *= factor;
        }
    }

    fn require_a_decision(&self) -> Result<(), Error> {
        if let Numbering::Given(_) = self.expected.numbering {
            let cause = "`--variables cells` is for DIMACS; for LP or MPS give a pattern for the names, \
                         such as x_{r0}_{c0}";
            return Err(Error::input(cause));
        }
        let names = self.expected.decisions;
        if names.is_empty() || names.iter().any(|name| self.knows(name)) {
            return Ok(());
        }
        let shown = names
            .iter()
            .take(NAMES_SHOWN)
            .map(|name| quoted(name))
            .join(", ");
        let more = if names.len() > NAMES_SHOWN {
            " and so on"
        } else {
            ""
        };
        Err(Error::input(format!(
            "no variable has a decision's name; expected {shown}{more}. Use the names in the \
             puzzle's `decisions`, or give a pattern for your own with --variables"
        )))
    }

    /// An objective that the bounds let fall below 0, but not rise above it, is the wrong way
    /// round.
    fn require_the_right_sense(&self) -> Result<(), Error> {
        let mut objective = Interval::point(self.linear.offset);
        for (reward, Var(index)) in self.linear.objective() {
            let term = self.linear.columns[index].range().times(reward);
            objective.min += term.min;
            objective.max += term.max;
        }
        if objective.min >= 0.0 || objective.max > 0.0 || !(self.expected.has_positive_optimum)() {
            return Ok(());
        }
        let cause = match self.sense {
            Sense::Minimise => "the objective is minimised, but flowers are not negated in it",
            Sense::Maximise => "the objective is maximised, but flowers are negated in it",
        };
        Err(Error::input(format!(
            "{cause}; maximise the flowers (in MPS, with `OBJSENSE MAX`), or minimise minus them"
        )))
    }
}
