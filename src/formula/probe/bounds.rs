//! Bound propagation: what each constraint alone says of its variables, until nothing more follows.
//!
//! Take 2x + y ≤ 5, with x whole and from 0 to 9, and y from 2 to 9. The sum is at least 2, which
//! leaves it room to rise by 3. So x can rise by 1.5 from its least value, and is at most 1; and y
//! by 3, and is at most 5. A row that limits its sum from below works the other way round.
//!
//! That loses no solution, since it takes all other terms at their most helpful. A clause is a row
//! too, such as x + (1 - y) ≥ 1, and for it this is unit propagation.

use std::collections::VecDeque;

use crate::formula::linear::{Column, Interval, Row};
use crate::formula::{Formula, Lit, Relation, Var};

/// A row may be missed by this much, as solvers allow.
const TOLERANCE: f64 = 1e-6;
/// A continuous bound that moves by less is left alone, so that propagation ends.
const LEAST_MOVE: f64 = 1e-3;
/// Bounds can drive each other up without end. Past this, whole numbers are too far apart to reason
/// with.
const LARGEST_BOUND: f64 = 1e15;
/// Wide ranges can shrink in very many small moves. Stopping early is always sound.
const MOST_VISITS_PER_ROW: usize = 50;

/// The bounds leave no solution.
pub(super) struct Conflict;

pub(super) struct Bounds {
    /// Unlike a program's, the row of a clause may have a variable twice.
    rows: Vec<Row>,
    /// The rows that each variable is in.
    rows_of: Vec<Vec<usize>>,
    /// The variables, with their ranges as narrowed so far.
    columns: Vec<Column>,
    /// The earlier ranges, for [`Bounds::undo`].
    trail: Vec<(usize, Interval)>,
    /// The rows in which a range has changed since their last visit.
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
}

impl Bounds {
    /// The bounds that hold without any assumption.
    pub fn of(formula: &Formula) -> Result<Self, Conflict> {
        let mut bounds = match formula {
            Formula::Cnf(cnf) => {
                let columns = vec![Column::integer(0.0, 1.0); cnf.variable_count()];
                Self::new(cnf.clauses().map(row_of_clause).collect(), columns)
            }
            Formula::Linear(linear) => Self::new(linear.rows.clone(), linear.columns.clone()),
        };
        // This rounds the ranges of integer variables, and notices an empty one.
        for variable in 0..bounds.columns.len() {
            bounds.narrow(variable, bounds.range(variable))?;
        }
        bounds.propagate()?;
        bounds.trail.clear();
        Ok(bounds)
    }

    fn new(rows: Vec<Row>, columns: Vec<Column>) -> Self {
        let mut rows_of = vec![Vec::new(); columns.len()];
        for (index, row) in rows.iter().enumerate() {
            for &(_, Var(variable)) in &row.terms {
                rows_of[variable].push(index);
            }
        }
        Self {
            queue: (0..rows.len()).collect(),
            is_queued: vec![true; rows.len()],
            rows,
            rows_of,
            columns,
            trail: Vec::new(),
        }
    }

    /// Calls `look` with the bounds that follow from fixing some decisions, and takes that back.
    pub fn assuming<T>(
        &mut self,
        decisions: &[(usize, bool)],
        look: impl FnOnce(&Self) -> T,
    ) -> Result<T, Conflict> {
        let seen = self.assume(decisions).map(|()| look(self));
        self.undo();
        seen
    }

    pub fn range(&self, variable: usize) -> Interval {
        self.columns[variable].range()
    }

    /// Its value, if only one is left.
    pub fn value(&self, variable: usize) -> Option<f64> {
        let Interval { min, max } = self.range(variable);
        (min == max).then_some(min)
    }

    /// Whether a row holds for all values within the bounds.
    pub fn implies(&self, row: usize) -> bool {
        let allowed = self.rows[row].range();
        let sum = self.range_of_sum(row);
        sum.min >= allowed.min - TOLERANCE && sum.max <= allowed.max + TOLERANCE
    }

    fn assume(&mut self, decisions: &[(usize, bool)]) -> Result<(), Conflict> {
        for &(decision, value) in decisions {
            self.narrow(decision, Interval::point(value.into()))?;
        }
        self.propagate()
    }

    /// Takes back all that was assumed.
    fn undo(&mut self) {
        for (variable, range) in self.trail.drain(..).rev() {
            self.columns[variable] = self.columns[variable].with_range(range);
        }
        for row in self.queue.drain(..) {
            self.is_queued[row] = false;
        }
    }

    fn range_of_sum(&self, row: usize) -> Interval {
        let mut sum = Interval::point(0.0);
        for &(coefficient, Var(variable)) in &self.rows[row].terms {
            let term = self.range(variable).times(coefficient);
            sum.min += term.min;
            sum.max += term.max;
        }
        sum
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        for _ in 0..MOST_VISITS_PER_ROW * self.rows.len() {
            let Some(row) = self.queue.pop_front() else {
                break;
            };
            self.is_queued[row] = false;
            self.visit(row)?;
        }
        Ok(())
    }

    /// Narrows each variable of a row to what the others leave room for.
    fn visit(&mut self, row: usize) -> Result<(), Conflict> {
        let allowed = self.rows[row].range();
        let sum = self.range_of_sum(row);
        if sum.min > allowed.max + TOLERANCE || sum.max < allowed.min - TOLERANCE {
            return Err(Conflict);
        }
        // These are infinite where a variable is unbounded, and then narrow nothing.
        let room_to_rise = (allowed.max - sum.min).max(0.0);
        let room_to_fall = (sum.max - allowed.min).max(0.0);
        for place in 0..self.rows[row].terms.len() {
            let (coefficient, Var(variable)) = self.rows[row].terms[place];
            let mut rise = room_to_rise / coefficient.abs();
            let mut fall = room_to_fall / coefficient.abs();
            if coefficient < 0.0 {
                std::mem::swap(&mut rise, &mut fall);
            }
            let old = self.range(variable);
            self.narrow(variable, Interval::new(old.max - fall, old.min + rise))?;
        }
        Ok(())
    }

    /// Keeps the part of a variable's range that is within `limits`. An end that is not a number
    /// changes nothing.
    fn narrow(&mut self, variable: usize, mut limits: Interval) -> Result<(), Conflict> {
        let column = self.columns[variable];
        if column.is_integer {
            limits.min = (limits.min - TOLERANCE).ceil();
            limits.max = (limits.max + TOLERANCE).floor();
        }
        let min = column.min.max(limits.min);
        let max = column.max.min(limits.max);
        if min > max + TOLERANCE {
            return Err(Conflict);
        }
        let is_out_of_reach = min > LARGEST_BOUND || max < -LARGEST_BOUND;
        let has_moved = min > column.min + LEAST_MOVE || max < column.max - LEAST_MOVE;
        if has_moved && !is_out_of_reach {
            self.trail.push((variable, column.range()));
            self.columns[variable] = column.with_range(Interval::new(min.min(max), max));
            self.queue_rows_of(variable);
        }
        Ok(())
    }

    fn queue_rows_of(&mut self, variable: usize) {
        for &row in &self.rows_of[variable] {
            if !self.is_queued[row] {
                self.is_queued[row] = true;
                self.queue.push_back(row);
            }
        }
    }
}

/// A negated literal is 1 - x, and its 1 moves to the other side.
fn row_of_clause(clause: &[Lit]) -> Row {
    let sign = |lit: &Lit| if lit.is_positive() { 1.0 } else { -1.0 };
    let negated = clause.iter().filter(|lit| !lit.is_positive()).count();
    Row {
        terms: clause
            .iter()
            .map(|lit| (sign(lit), Var(lit.variable())))
            .collect(),
        relation: Relation::AtLeast,
        bound: 1.0 - negated as f64,
    }
}
