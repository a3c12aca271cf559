//! A mixed-integer linear program.

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::formula::meter::Meter;
use crate::formula::names::Names;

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
pub struct Var(pub(in crate::formula) usize);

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
pub(in crate::formula) struct Column {
    pub is_integer: bool,
    pub min: f64,
    pub max: f64,
    /// Its coefficient in the objective.
    pub reward: f64,
}

/// Terms are sorted by variable, with no variable twice and no coefficient of 0.
#[derive(Clone, Debug)]
pub(in crate::formula) struct Row {
    pub terms: Vec<(f64, Var)>,
    pub relation: Relation,
    pub bound: f64,
}

impl Row {
    /// The least and the most that the sum may be.
    pub fn range(&self) -> (f64, f64) {
        match self.relation {
            Relation::AtMost => (f64::NEG_INFINITY, self.bound),
            Relation::Equal => (self.bound, self.bound),
            Relation::AtLeast => (self.bound, f64::INFINITY),
        }
    }
}

/// An integer program under construction, for a formulation of your own; see
/// [`Model`](crate::Model).
///
/// Past the time limit or about 2 GiB it drops what is added, and the outcome is unknown.
#[derive(Clone, Debug)]
pub struct Linear {
    pub(in crate::formula) decisions: usize,
    pub(in crate::formula) columns: Vec<Column>,
    pub(in crate::formula) rows: Vec<Row>,
    pub(in crate::formula) offset: f64,
    pub(in crate::formula) names: Names,
    pub(in crate::formula) solver: IlpSolver,
    meter: Meter,
}

impl Linear {
    pub(crate) fn new(decisions: usize, solver: IlpSolver, budget: Budget) -> Self {
        let (columns, rows, meter) = (Vec::new(), Vec::new(), Meter::new(budget));
        let mut linear = Self {
            decisions,
            columns,
            rows,
            offset: 0.0,
            names: Names::default(),
            solver,
            meter,
        };
        (0..decisions).for_each(|_| _ = linear.integer(0, 1));
        linear
    }

    /// The 0/1 variables that a solution is read from. [`Model`](crate::Model) says what each
    /// stands for.
    pub fn decisions(&self) -> Vec<Var> {
        (0..self.decisions).map(Var).collect()
    }

    /// A new helper variable that takes whole values from `min` to `max`.
    pub fn integer(&mut self, min: i64, max: i64) -> Var {
        self.add_column(Column {
            is_integer: true,
            min: min as f64,
            max: max as f64,
            reward: 0.0,
        })
    }

    /// A new helper variable that takes any value from `min` to `max`.
    pub fn continuous(&mut self, min: i64, max: i64) -> Var {
        self.add_column(Column {
            is_integer: false,
            min: min as f64,
            max: max as f64,
            reward: 0.0,
        })
    }

    pub(in crate::formula) fn add_column(&mut self, column: Column) -> Var {
        self.meter.spend(BYTES_PER_VARIABLE);
        self.columns.push(column);
        Var(self.columns.len() - 1)
    }

    /// Requires the sum of the terms, each a coefficient and a variable, to relate so to `bound`.
    pub fn add_row(
        &mut self,
        terms: impl IntoIterator<Item = (i64, Var)>,
        relation: Relation,
        bound: i64,
    ) {
        self.add_real_row(
            terms
                .into_iter()
                .map(|(coefficient, variable)| (coefficient as f64, variable)),
            relation,
            bound as f64,
        );
    }

    pub(in crate::formula) fn add_real_row(
        &mut self,
        terms: impl IntoIterator<Item = (f64, Var)>,
        relation: Relation,
        bound: f64,
    ) {
        let mut terms: Vec<_> = terms.into_iter().collect();
        terms.sort_unstable_by_key(|&(_, variable)| variable);
        terms.dedup_by(|later, earlier| {
            let is_repeat = later.1 == earlier.1;
            earlier.0 += if is_repeat { later.0 } else { 0.0 };
            is_repeat
        });
        terms.retain(|&(coefficient, _)| coefficient != 0.0);
        let row = Row {
            terms,
            relation,
            bound,
        };
        let (least, most) = row.range();
        let is_needed = !(row.terms.is_empty() && (least..=most).contains(&0.0));
        if self
            .meter
            .spend(BYTES_PER_ROW + row.terms.len() * BYTES_PER_TERM)
            && is_needed
        {
            self.rows.push(row);
        }
    }

    /// Adds `weight` times `variable` to the objective, which is maximised. For any setting of the
    /// decisions, the best value of the objective must be a whole number.
    pub fn reward(&mut self, variable: Var, weight: i64) {
        self.columns[variable.0].reward += weight as f64;
    }

    pub(in crate::formula) fn objective(&self) -> impl Iterator<Item = (f64, Var)> {
        let terms = self
            .columns
            .iter()
            .enumerate()
            .map(|(index, column)| (column.reward, Var(index)));
        terms.filter(|&(reward, _)| reward != 0.0)
    }

    /// The objective where the variables have these values.
    pub(in crate::formula) fn objective_at(&self, values: &[f64]) -> f64 {
        self.offset
            + self
                .objective()
                .map(|(reward, variable)| reward * values[variable.0])
                .sum::<f64>()
    }

    /// Requires the objective to be at least `value`. The row asks for half less, out of reach of
    /// rounding errors, which comes to the same since optima are whole.
    pub(crate) fn require_objective(&mut self, value: i64) {
        let doubled: Vec<_> = self
            .objective()
            .map(|(reward, variable)| (2.0 * reward, variable))
            .collect();
        self.name_constraints(|| "objective".to_owned());
        self.add_real_row(
            doubled,
            Relation::AtLeast,
            2.0 * (value as f64 - self.offset) - 1.0,
        );
    }

    pub(crate) fn keeping_names(mut self, keeps: bool) -> Self {
        self.names.are_kept = keeps;
        self
    }

    /// Labels the constraints and helper variables that are added from now on.
    pub(crate) fn name_constraints(&mut self, label: impl FnOnce() -> String) {
        self.names
            .start_group(self.rows.len(), self.columns.len(), label);
    }

    pub(crate) fn name_variable(&mut self, variable: Var, name: impl FnOnce() -> String) {
        self.names.name_variable(variable.0, name);
    }

    pub(crate) fn check(&self) -> Result<(), Stop> {
        self.meter.check()
    }
}
