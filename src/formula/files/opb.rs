//! Formulas as OPB, the input of pseudo-Boolean solvers. It has only variables of 0 or 1, and
//! always minimises.

use std::io::{self, Write};

use crate::formula::{Formula, Lit, Relation};

/// A sum of weights on variables, which are numbered from 1.
type Terms = Vec<(i64, usize)>;

pub(crate) struct Opb {
    variables: usize,
    /// Each sum is at least its bound, or with `true` equal to it.
    rows: Vec<(Terms, bool, i64)>,
    /// With a constant, this is minus the objective.
    cost: (Terms, i64),
}

/// The weighted literals as terms, and the constant that their negations leave.
fn linear(lits: impl Iterator<Item = (i64, Lit)>) -> (Terms, i64) {
    let mut constant = 0;
    let term = |(weight, lit): (i64, Lit)| {
        constant += if lit.dimacs() < 0 { weight } else { 0 };
        (
            weight * lit.dimacs().signum(),
            lit.dimacs().unsigned_abs() as usize,
        )
    };
    (lits.map(term).collect(), constant)
}

impl Opb {
    /// `None` if a variable is not 0 or 1, or a coefficient is not whole. With `is_binary`, a
    /// continuous variable from 0 to 1 is known to lose nothing by being whole.
    pub fn of(formula: &Formula, is_binary: bool) -> Option<Self> {
        let program = match formula {
            Formula::Linear(program) => program,
            Formula::Cnf(cnf) => {
                let clause = |lits: &[Lit]| {
                    let (terms, constant) = linear(lits.iter().map(|&lit| (1, lit)));
                    (terms, false, 1 - constant)
                };
                let (cost, constant) = linear(
                    cnf.rewards
                        .iter()
                        .map(|&(lit, weight)| (-(weight as i64), lit)),
                );
                let rows = cnf.clauses_from(0).map(clause).collect();
                return Some(Self {
                    variables: cnf.variable_count(),
                    rows,
                    cost: (cost, constant - cnf.offset),
                });
            }
        };
        let whole =
            |number: f64| (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64);
        let scaled = |sign: f64, (weight, variable): (f64, crate::formula::Var)| {
            Some((whole(sign * weight)?, variable.0 + 1))
        };
        let mut rows = Vec::new();
        for (variable, column) in (1..).zip(&program.columns) {
            match (whole(column.min)?, whole(column.max)?) {
                (0, 1) if column.is_integer || is_binary => {}
                (value @ 0..=1, max) if value == max => {
                    rows.push((vec![(1, variable)], true, value))
                }
                _ => return None,
            }
        }
        for row in &program.rows {
            let sign = if row.relation == Relation::AtMost {
                -1.0
            } else {
                1.0
            };
            let terms = row
                .terms
                .iter()
                .map(|&term| scaled(sign, term))
                .collect::<Option<_>>()?;
            rows.push((
                terms,
                row.relation == Relation::Equal,
                whole(sign * row.bound)?,
            ));
        }
        let cost = program
            .objective()
            .map(|term| scaled(-1.0, term))
            .collect::<Option<_>>()?;
        Some(Self {
            variables: program.columns.len(),
            rows,
            cost: (cost, whole(-program.offset)?),
        })
    }

    /// Gives a constant objective a variable of its own, so that a solver still reports an optimum.
    pub fn optimising(mut self) -> Self {
        if self.cost.0.is_empty() {
            self.variables += 1;
            self.cost.0.push((1, self.variables));
        }
        self
    }

    pub fn write(&self, out: &mut impl Write, notes: &[String]) -> io::Result<()> {
        // Not every reader takes an empty sum, so there is always a variable to give the weight 0.
        let sum = |terms: &Terms| match &terms[..] {
            [] => "+0 x1 ".to_owned(),
            terms => terms
                .iter()
                .map(|(weight, variable)| format!("{weight:+} x{variable} "))
                .collect(),
        };
        writeln!(
            out,
            "* #variable= {} #constraint= {}",
            self.variables.max(1),
            self.rows.len()
        )?;
        notes
            .iter()
            .try_for_each(|note| writeln!(out, "* {note}"))?;
        if !self.cost.0.is_empty() {
            writeln!(
                out,
                "* the objective, which is maximised, is {} minus the cost\nmin: {};",
                -self.cost.1,
                sum(&self.cost.0)
            )?;
        }
        let relation = |is_equal: bool| if is_equal { "=" } else { ">=" };
        self.rows.iter().try_for_each(|(terms, is_equal, bound)| {
            writeln!(out, "{}{} {bound} ;", sum(terms), relation(*is_equal))
        })
    }
}
