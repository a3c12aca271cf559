//! A linear program while it is read, with its variables by name.

use rustc_hash::FxHashMap;

use crate::backend::linear::Column;
use crate::backend::{Backend, IlpSolver, Linear, Relation, Var};
use crate::base::error::{Error, quoted};

/// Solvers take a bound from this on as none.
const INFINITY: f64 = 1e30;
/// Larger coefficients drown a tolerance, and larger objectives are no counts of anything here.
const LARGEST_NUMBER: f64 = 1e15;

/// What a file must fit.
pub(crate) struct Expected<'a> {
    /// The names of the decisions. In DIMACS they are the first variables.
    pub decisions: &'a [String],
    /// Whether the file's objective counts. It is ignored if not.
    pub has_objective: bool,
    pub backend: &'a Backend,
}

pub(super) struct Draft<'a> {
    linear: Linear,
    known: FxHashMap<&'a str, Var>,
    has_objective: bool,
    pub minimises: bool,
}

impl<'a> Draft<'a> {
    pub fn new(Expected { decisions, has_objective, backend }: &Expected<'a>) -> Self {
        let linear = Linear::new(decisions.len(), IlpSolver::default(), backend.budget.clone())
            .keeping_names(backend.keeps_names);
        let known = decisions.iter().map(String::as_str).zip(linear.decisions()).collect();
        Self { linear, known, has_objective: *has_objective, minimises: true }
    }

    /// A new variable is continuous and not negative.
    pub fn variable(&mut self, name: &'a str) -> Var {
        *self.known.entry(name).or_insert_with(|| {
            let variable =
                self.linear.add_column(Column { is_integer: false, min: 0.0, max: f64::INFINITY, reward: 0.0 });
            self.linear.name_variable(variable, || name.to_owned());
            variable
        })
    }

    pub fn column(&mut self, name: &'a str) -> &mut Column {
        let Var(index) = self.variable(name);
        &mut self.linear.columns[index]
    }

    pub fn add_to_objective(&mut self, terms: &[(f64, Var)], constant: f64) {
        terms.iter().for_each(|&(coefficient, Var(index))| self.linear.columns[index].reward += coefficient);
        self.linear.offset += constant;
    }

    pub fn add_row(&mut self, name: &str, terms: &[(f64, Var)], relation: Relation, bound: f64) {
        self.linear.name_constraints(|| name.to_owned());
        self.linear.add_real_row(terms.iter().copied(), relation, bound);
    }

    /// Decisions are whole and from 0 to 1 whatever the file says, though it may fix them.
    pub fn finish(mut self) -> Linear {
        let sign = f64::from(self.has_objective) * if self.minimises { -1.0 } else { 1.0 };
        self.linear.offset *= sign;
        self.linear.name_constraints(String::new);
        for index in 0..self.linear.columns.len() {
            let column = &mut self.linear.columns[index];
            column.reward *= sign;
            if index < self.linear.decisions {
                *column = Column { is_integer: true, min: column.min.max(0.0), max: column.max.min(1.0), ..*column };
            }
            // Solvers differ on an empty range, but not on a false row.
            if column.min > column.max || column.min == f64::INFINITY || column.max == f64::NEG_INFINITY {
                (column.min, column.max) = (0.0, 0.0);
                self.linear.add_row([], Relation::Equal, 1);
            }
        }
        self.linear
    }
}

/// A bound, which may be infinite.
pub(super) fn bound(word: &str, line: usize) -> Result<f64, Error> {
    let number = word.parse::<f64>().ok().filter(|number| !number.is_nan());
    let number = number.ok_or_else(|| Error::at(line, format!("{} is not a number", quoted(word))))?;
    Ok(if number.abs() >= INFINITY { number * f64::INFINITY } else { number })
}

pub(super) fn coefficient(word: &str, line: usize) -> Result<f64, Error> {
    let number = Some(bound(word, line)?).filter(|number| number.abs() <= LARGEST_NUMBER);
    number.ok_or_else(|| Error::at(line, format!("{} is past the limit of 1e15", quoted(word))))
}
