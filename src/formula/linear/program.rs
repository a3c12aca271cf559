//! A mixed-integer linear program, with an objective.

use super::parts::{Column, Interval, Relation, Row, Term, Var};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::formula::meter::Meter;
use crate::formula::names::Names;

// Estimates of the memory used here, in good_lp and in the solver together.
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

/// An integer program under construction, for a formulation of your own; see
/// [`Model`](crate::Model).
///
/// Past the time limit or about 2 GiB it drops what is added, and the outcome is unknown.
#[derive(Clone, Debug)]
pub struct Linear {
    decisions: usize,
    pub(in crate::formula) columns: Vec<Column>,
    pub(in crate::formula) rows: Vec<Row>,
    /// The constant in the objective.
    pub(in crate::formula) offset: f64,
    pub(in crate::formula) solver: IlpSolver,
    names: Names,
    meter: Meter,
}

impl Linear {
    pub(crate) fn new(decisions: usize, solver: IlpSolver, budget: Budget) -> Self {
        let mut linear = Self::empty(decisions, solver, Meter::new(budget));
        for _ in 0..decisions {
            linear.integer(0, 1);
        }
        linear
    }

    fn empty(decisions: usize, solver: IlpSolver, meter: Meter) -> Self {
        Self {
            decisions,
            columns: Vec::new(),
            rows: Vec::new(),
            offset: 0.0,
            solver,
            names: Names::default(),
            meter,
        }
    }

    /// A program with the same solver and limits, and nothing in it. The first columns that it is
    /// given must be the decisions.
    pub(crate) fn blank(&self) -> Self {
        Self::empty(self.decisions, self.solver, self.meter.clone())
    }

    /// The program with only these rows.
    pub(crate) fn keeping(&self, rows: &[usize]) -> Self {
        Self {
            columns: self.columns.clone(),
            rows: rows.iter().map(|&index| self.rows[index].clone()).collect(),
            offset: self.offset,
            names: self.names.clone(),
            ..self.blank()
        }
    }

    /// Fails if the program ran out of time or memory, and so is incomplete.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        self.meter.check()
    }

    // Variables.

    /// The 0/1 variables that a solution is read from. [`Model`](crate::Model) says what each
    /// stands for.
    pub fn decisions(&self) -> Vec<Var> {
        (0..self.decisions).map(Var).collect()
    }

    pub(crate) fn decision_count(&self) -> usize {
        self.decisions
    }

    /// A new helper variable that takes whole values from `min` to `max`.
    pub fn integer(&mut self, min: i64, max: i64) -> Var {
        self.add_column(Column::integer(min as f64, max as f64))
    }

    /// A new helper variable that takes any value from `min` to `max`.
    pub fn continuous(&mut self, min: i64, max: i64) -> Var {
        self.add_column(Column::continuous(min as f64, max as f64))
    }

    pub(crate) fn add_column(&mut self, column: Column) -> Var {
        self.meter.spend(BYTES_PER_VARIABLE);
        self.columns.push(column);
        Var(self.columns.len() - 1)
    }

    // Rows.

    /// Requires the sum of the terms, each a coefficient and a variable, to relate so to `bound`.
    pub fn add_row(
        &mut self,
        terms: impl IntoIterator<Item = (i64, Var)>,
        relation: Relation,
        bound: i64,
    ) {
        let to_real = |(coefficient, variable): (i64, Var)| (coefficient as f64, variable);
        let terms = terms.into_iter().map(to_real).collect();
        self.add_real_row(terms, relation, bound as f64);
    }

    pub(crate) fn add_real_row(&mut self, terms: Vec<Term>, relation: Relation, bound: f64) {
        let row = Row::new(terms, relation, bound);
        self.meter
            .spend(BYTES_PER_ROW + row.terms.len() * BYTES_PER_TERM);
        if !self.meter.has_stopped() && !row.is_trivial() {
            self.rows.push(row);
        }
    }

    /// Whether a row has no variable. Such a row is kept only if it is false.
    pub(crate) fn has_false_row(&self) -> bool {
        self.rows.iter().any(|row| row.terms.is_empty())
    }

    /// Whether the values keep the bounds and the rows, as nearly as a solver's printed digits can.
    pub(crate) fn nearly_holds_in(&self, values: &[f64]) -> bool {
        const TOLERANCE: f64 = 1e-5;
        let is_near = |sum: f64, size: f64, range: Interval| {
            let slack = TOLERANCE * (1.0 + size);
            (range.min - slack..=range.max + slack).contains(&sum)
        };
        let keeps_bounds =
            |(column, &value): (&Column, &f64)| is_near(value, value.abs(), column.range());
        let holds = |row: &Row| {
            let terms = row
                .terms
                .iter()
                .map(|&(coefficient, Var(index))| coefficient * values[index]);
            is_near(terms.clone().sum(), terms.map(f64::abs).sum(), row.range())
        };
        self.columns.iter().zip(values).all(keeps_bounds) && self.rows.iter().all(holds)
    }

    /// Requires at most `most` of these decisions to have their value.
    pub(crate) fn at_most(&mut self, decisions: &[(usize, bool)], most: usize) {
        self.limit_agreement(decisions, most as i64);
    }

    /// Rules out one setting of the decisions, whatever the helper variables are.
    pub(crate) fn exclude(&mut self, decisions: &[bool]) {
        let decisions: Vec<_> = decisions.iter().copied().enumerate().collect();
        self.limit_agreement(&decisions, decisions.len() as i64 - 1);
    }

    /// A decision x counts as x if its value is 1, and as 1 - x if that is 0.
    fn limit_agreement(&mut self, decisions: &[(usize, bool)], most: i64) {
        let term = |&(decision, value): &(usize, bool)| (if value { 1 } else { -1 }, Var(decision));
        let zeros = decisions.iter().filter(|(_, value)| !value).count();
        self.add_row(
            decisions.iter().map(term),
            Relation::AtMost,
            most - zeros as i64,
        );
    }

    // The objective.

    /// Adds `weight` times `variable` to the objective, which is maximised. For any setting of the
    /// decisions, the best value of the objective must be a whole number.
    pub fn reward(&mut self, variable: Var, weight: i64) {
        self.columns[variable.0].reward += weight as f64;
    }

    /// The terms of the objective.
    pub(crate) fn objective(&self) -> impl Iterator<Item = Term> {
        let columns = self.columns.iter().enumerate();
        let terms = columns.map(|(index, column)| (column.reward, Var(index)));
        terms.filter(|&(reward, _)| reward != 0.0)
    }

    /// The objective where the variables have these values.
    pub(crate) fn objective_at(&self, values: &[f64]) -> f64 {
        let earned = self
            .objective()
            .map(|(reward, Var(index))| reward * values[index]);
        self.offset + earned.sum::<f64>()
    }

    /// Requires the objective to be at least `value`. The row asks for half less, out of reach of
    /// rounding errors, which comes to the same since optima are whole. It is doubled, so that
    /// whole numbers stay whole.
    pub(crate) fn require_objective(&mut self, value: i64) {
        let doubled = self
            .objective()
            .map(|(reward, variable)| (2.0 * reward, variable));
        let terms = doubled.collect();
        let bound = 2.0 * (value as f64 - self.offset) - 1.0;
        self.name_constraints(|| "objective".to_owned());
        self.add_real_row(terms, Relation::AtLeast, bound);
    }

    // Names.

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

    pub(crate) fn row_name(&self, index: usize) -> Option<String> {
        self.names.constraint(index, self.rows.len())
    }

    pub(crate) fn variable_name(&self, index: usize) -> Option<String> {
        self.names.variable(index)
    }
}
