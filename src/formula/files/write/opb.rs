//! Formulas as OPB, the input of pseudo-Boolean solvers.
//!
//! It has only variables of 0 or 1, whole coefficients, and the relations `>=` and `=`, and it
//! always minimises. The clause "1 or not 2" is the row `+1 x1 -1 x2 >= 0 ;`.

use std::fmt;
use std::io::{self, Write};

use crate::formula::linear::Term;
use crate::formula::{Cnf, Formula, Linear, Lit, Relation, Var};

/// Below this, every whole number is exact as a float.
const LARGEST_WHOLE: f64 = 1e15;

pub(crate) struct Opb {
    variables: usize,
    rows: Vec<Row>,
    /// With `cost_offset`, this is minus the objective.
    cost: Sum,
    cost_offset: i64,
}

/// The sum is at least the bound, or equal to it.
struct Row {
    sum: Sum,
    is_equation: bool,
    bound: i64,
}

/// Weights on variables, which are numbered from 1.
#[derive(Default)]
struct Sum(Vec<(i64, usize)>);

impl Opb {
    /// `None` if a variable is not 0 or 1, or a coefficient is not whole. With `is_binary`, a
    /// continuous variable from 0 to 1 is known to lose nothing by being whole.
    pub fn of(formula: &Formula, is_binary: bool) -> Option<Self> {
        match formula {
            Formula::Cnf(cnf) => Some(Self::of_clauses(cnf)),
            Formula::Linear(linear) => Self::of_program(linear, is_binary),
        }
    }

    fn of_clauses(cnf: &Cnf) -> Self {
        let mut rows = Vec::new();
        for clause in cnf.clauses() {
            let mut sum = Sum::default();
            let mut bound = 1;
            for &lit in clause {
                bound -= sum.add_literal(1, lit);
            }
            rows.push(Row {
                sum,
                is_equation: false,
                bound,
            });
        }
        let mut cost = Sum::default();
        let mut cost_offset = -cnf.offset;
        for &(lit, weight) in &cnf.rewards {
            cost_offset += cost.add_literal(-(weight as i64), lit);
        }
        Self {
            variables: cnf.variable_count(),
            rows,
            cost,
            cost_offset,
        }
    }

    fn of_program(linear: &Linear, is_binary: bool) -> Option<Self> {
        let mut rows = Vec::new();
        for (variable, column) in (1..).zip(&linear.columns) {
            match (whole(column.min)?, whole(column.max)?) {
                (0, 1) if column.is_integer || is_binary => {}
                (value @ 0..=1, max) if value == max => {
                    let sum = Sum(vec![(1, variable)]);
                    rows.push(Row {
                        sum,
                        is_equation: true,
                        bound: value,
                    });
                }
                _ => return None,
            }
        }
        for row in &linear.rows {
            let sign = if row.relation == Relation::AtMost {
                -1.0
            } else {
                1.0
            };
            rows.push(Row {
                sum: Sum::scaled(sign, row.terms.iter().copied())?,
                is_equation: row.relation == Relation::Equal,
                bound: whole(sign * row.bound)?,
            });
        }
        Some(Self {
            variables: linear.columns.len(),
            rows,
            cost: Sum::scaled(-1.0, linear.objective())?,
            cost_offset: whole(-linear.offset)?,
        })
    }

    /// Gives a constant objective a variable of its own, so that a solver still reports an optimum.
    pub fn optimising(mut self) -> Self {
        if self.cost.is_empty() {
            self.variables += 1;
            self.cost = Sum(vec![(1, self.variables)]);
        }
        self
    }

    pub fn write(&self, out: &mut impl Write, notes: &[String]) -> io::Result<()> {
        // An empty sum needs a variable.
        let variables = self.variables.max(1);
        writeln!(
            out,
            "* #variable= {variables} #constraint= {}",
            self.rows.len()
        )?;
        for note in notes {
            writeln!(out, "* {note}")?;
        }
        if !self.cost.is_empty() {
            let constant = -self.cost_offset;
            writeln!(
                out,
                "* the objective, which is maximised, is {constant} minus the cost"
            )?;
            writeln!(out, "min: {};", self.cost)?;
        }
        for row in &self.rows {
            let relation = if row.is_equation { "=" } else { ">=" };
            writeln!(out, "{}{relation} {} ;", row.sum, row.bound)?;
        }
        Ok(())
    }
}

impl Sum {
    /// `None` if a coefficient is not whole.
    fn scaled(sign: f64, terms: impl Iterator<Item = Term>) -> Option<Self> {
        let mut sum = Self::default();
        for (coefficient, Var(index)) in terms {
            sum.0.push((whole(sign * coefficient)?, index + 1));
        }
        Some(sum)
    }

    /// A negated literal is 1 - x. Returns the constant that this leaves over.
    fn add_literal(&mut self, weight: i64, lit: Lit) -> i64 {
        let variable = lit.variable() + 1;
        if lit.is_positive() {
            self.0.push((weight, variable));
            0
        } else {
            self.0.push((-weight, variable));
            weight
        }
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Not every reader takes an empty sum.
        if self.is_empty() {
            return write!(f, "+0 x1 ");
        }
        for (weight, variable) in &self.0 {
            write!(f, "{weight:+} x{variable} ")?;
        }
        Ok(())
    }
}

fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < LARGEST_WHOLE).then_some(number as i64)
}
