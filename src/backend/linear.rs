//! A mixed-integer linear program with whole coefficients.

use super::meter::Meter;
use crate::base::budget::Budget;
use crate::base::finding::Stop;

/// Estimates of the memory used here, in good_lp and in the solver together.
const BYTES_PER_VARIABLE: usize = 600;
const BYTES_PER_ROW: usize = 800;
const BYTES_PER_TERM: usize = 200;

/// The solver behind good_lp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum IlpSolver {
    #[cfg_attr(not(feature = "highs"), default)]
    Microlp,
    #[cfg(feature = "highs")]
    #[default]
    Highs,
}

/// A variable of a [`Linear`] program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub(super) usize);

/// How the sum of a row relates to its right-hand side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Relation {
    /// The sum is at most the right-hand side.
    AtMost,
    /// The two are equal.
    Equal,
    /// The sum is at least the right-hand side.
    AtLeast,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    pub is_integer: bool,
    pub min: i64,
    pub max: i64,
    /// Its coefficient in the objective.
    pub reward: i64,
}

/// Terms are sorted by variable, with no variable twice and no coefficient of 0.
#[derive(Debug)]
pub(super) struct Row {
    pub terms: Vec<(i64, Var)>,
    pub relation: Relation,
    pub bound: i64,
}

impl Row {
    pub fn holds(&self, sum: i64) -> bool {
        match self.relation {
            Relation::AtMost => sum <= self.bound,
            Relation::Equal => sum == self.bound,
            Relation::AtLeast => sum >= self.bound,
        }
    }
}

/// An integer program under construction, for a formulation of your own; see [`Model`](crate::Model).
///
/// Past the time limit or about 2 GiB it drops what is added, and the outcome is unknown.
#[derive(Debug)]
pub struct Linear {
    pub(super) decisions: usize,
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<Row>,
    pub(super) offset: i64,
    pub(super) solver: IlpSolver,
    meter: Meter,
}

impl Linear {
    pub(crate) fn new(decisions: usize, solver: IlpSolver, budget: Budget) -> Self {
        let (columns, rows, meter) = (Vec::new(), Vec::new(), Meter::new(budget));
        let mut linear = Self { decisions, columns, rows, offset: 0, solver, meter };
        (0..decisions).for_each(|_| _ = linear.integer(0, 1));
        linear
    }

    /// The 0/1 variables that a solution is read from. [`Model`](crate::Model) says what each stands for.
    pub fn decisions(&self) -> Vec<Var> {
        (0..self.decisions).map(Var).collect()
    }

    /// A new helper variable that takes whole values from `min` to `max`.
    pub fn integer(&mut self, min: i64, max: i64) -> Var {
        self.add_column(Column { is_integer: true, min, max, reward: 0 })
    }

    /// A new helper variable that takes any value from `min` to `max`.
    pub fn continuous(&mut self, min: i64, max: i64) -> Var {
        self.add_column(Column { is_integer: false, min, max, reward: 0 })
    }

    fn add_column(&mut self, column: Column) -> Var {
        self.meter.spend(BYTES_PER_VARIABLE);
        self.columns.push(column);
        Var(self.columns.len() - 1)
    }

    /// Requires the sum of the terms, each a coefficient and a variable, to relate so to `bound`.
    pub fn add_row(&mut self, terms: impl IntoIterator<Item = (i64, Var)>, relation: Relation, bound: i64) {
        let mut terms: Vec<_> = terms.into_iter().collect();
        terms.sort_unstable_by_key(|&(_, variable)| variable);
        terms.dedup_by(|later, earlier| {
            let is_repeat = later.1 == earlier.1;
            earlier.0 += if is_repeat { later.0 } else { 0 };
            is_repeat
        });
        terms.retain(|&(coefficient, _)| coefficient != 0);
        let row = Row { terms, relation, bound };
        let is_needed = !(row.terms.is_empty() && row.holds(0));
        if self.meter.spend(BYTES_PER_ROW + row.terms.len() * BYTES_PER_TERM) && is_needed {
            self.rows.push(row);
        }
    }

    /// Adds `weight` times `variable` to the objective, which is maximised. For any setting of the
    /// decisions, the best value of the objective must be a whole number.
    pub fn reward(&mut self, variable: Var, weight: i64) {
        self.columns[variable.0].reward += weight;
    }

    pub(super) fn objective(&self) -> impl Iterator<Item = (i64, Var)> {
        let terms = self.columns.iter().enumerate().map(|(index, column)| (column.reward, Var(index)));
        terms.filter(|&(reward, _)| reward != 0)
    }

    /// Requires the objective to be at least `value`. The row asks for half less, out of reach of
    /// rounding errors, which comes to the same since optima are whole.
    pub(crate) fn require_objective(&mut self, value: i64) {
        let doubled: Vec<_> = self.objective().map(|(reward, variable)| (2 * reward, variable)).collect();
        self.add_row(doubled, Relation::AtLeast, 2 * (value - self.offset) - 1);
    }

    pub(crate) fn check(&self) -> Result<(), Stop> {
        self.meter.check()
    }
}
