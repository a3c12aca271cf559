//! A linear program while it is read, with its variables by name.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::base::error::Error;
use crate::base::text::quoted;
use crate::formula::linear::Column;
use crate::formula::{Backend, IlpSolver, Linear, Relation, Var};

/// HiGHS takes a bound from this on as none.
const INFINITY: f64 = 1e20;
/// Larger coefficients drown a tolerance, and HiGHS refuses them too.
const LARGEST_COEFFICIENT: f64 = 1e15;
/// A bound of an integer variable that is this near to a whole number stands for it.
const INTEGER_TOLERANCE: f64 = 1e-6;
/// How many of the expected names an error shows.
const NAMES_SHOWN: usize = 3;

/// What a file must fit.
pub(crate) struct Expected<'a> {
    /// The names of the decisions. In DIMACS they are the first variables, unless comments say
    /// otherwise.
    pub decisions: &'a [String],
    /// Whether the file's objective counts. It is ignored if not.
    pub has_objective: bool,
    /// Whether the true optimum is known to be above 0. It is asked only of a file that says
    /// otherwise.
    pub has_positive_optimum: &'a dyn Fn() -> bool,
    pub backend: &'a Backend,
}

pub(super) struct Draft<'a> {
    linear: Linear,
    expected: &'a Expected<'a>,
    decisions: FxHashMap<&'a str, Var>,
    /// The variables that the file has named so far.
    known: FxHashMap<&'a str, Var>,
    pub minimises: bool,
}

impl<'a> Draft<'a> {
    pub fn new(expected: &'a Expected<'a>) -> Self {
        let Expected {
            decisions, backend, ..
        } = expected;
        let linear = Linear::new(
            decisions.len(),
            IlpSolver::default(),
            backend.budget.clone(),
        )
        .keeping_names(backend.keeps_names);
        let decisions = decisions
            .iter()
            .map(String::as_str)
            .zip(linear.decisions())
            .collect();
        Self {
            linear,
            expected,
            decisions,
            known: FxHashMap::default(),
            minimises: true,
        }
    }

    pub fn knows(&self, name: &str) -> bool {
        self.known.contains_key(name)
    }

    /// A new helper variable is continuous and not negative.
    pub fn variable(&mut self, name: &'a str) -> Var {
        *self.known.entry(name).or_insert_with(|| {
            self.decisions.get(name).copied().unwrap_or_else(|| {
                let column = Column {
                    is_integer: false,
                    min: 0.0,
                    max: f64::INFINITY,
                    reward: 0.0,
                };
                let variable = self.linear.add_column(column);
                self.linear.name_variable(variable, || name.to_owned());
                variable
            })
        })
    }

    pub fn column(&mut self, Var(index): Var) -> &mut Column {
        &mut self.linear.columns[index]
    }

    pub fn add_to_objective(&mut self, terms: &[(f64, Var)], constant: f64) {
        terms
            .iter()
            .for_each(|&(coefficient, variable)| self.column(variable).reward += coefficient);
        self.linear.offset += constant;
    }

    /// A row with an infinite bound either always holds or never does.
    pub fn add_row(&mut self, name: &str, terms: &[(f64, Var)], relation: Relation, bound: f64) {
        self.linear.name_constraints(|| name.to_owned());
        match relation {
            _ if bound.is_finite() => {
                self.linear
                    .add_real_row(terms.iter().copied(), relation, bound)
            }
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
        (0..self.linear.columns.len()).for_each(|index| self.settle_range(Var(index)));

        let sign = f64::from(self.expected.has_objective) * if self.minimises { -1.0 } else { 1.0 };
        self.linear.offset *= sign;
        self.linear
            .columns
            .iter_mut()
            .for_each(|column| column.reward *= sign);
        self.require_the_right_sense()?;
        Ok(self.linear)
    }

    /// Decisions are whole and from 0 to 1 whatever the file says, though it may fix them.
    fn settle_range(&mut self, variable: Var) {
        let is_decision = variable.0 < self.linear.decisions;
        let column = self.column(variable);
        if is_decision {
            *column = Column {
                is_integer: true,
                min: column.min.max(0.0),
                max: column.max.min(1.0),
                ..*column
            };
        }
        if column.is_integer {
            column.min = (column.min - INTEGER_TOLERANCE).ceil() + 0.0;
            column.max = (column.max + INTEGER_TOLERANCE).floor();
        }
        // Solvers differ on an empty range, but not on a false row.
        if column.min > column.max || column.min == f64::INFINITY || column.max == f64::NEG_INFINITY
        {
            (column.min, column.max) = (0.0, 0.0);
            self.add_false_row();
        }
    }

    fn require_a_decision(&self) -> Result<(), Error> {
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
            "no variable has a decision's name; expected {shown}{more}, as in the puzzle's `decisions`"
        )))
    }

    /// An objective that the bounds let fall below 0, but not rise above it, is the wrong way
    /// round.
    fn require_the_right_sense(&self) -> Result<(), Error> {
        let (mut least, mut most) = (self.linear.offset, self.linear.offset);
        for (reward, Var(index)) in self.linear.objective() {
            let Column { min, max, .. } = self.linear.columns[index];
            least += (reward * min).min(reward * max);
            most += (reward * min).max(reward * max);
        }
        if least >= 0.0 || most > 0.0 || !(self.expected.has_positive_optimum)() {
            return Ok(());
        }
        let cause = if self.minimises {
            "the objective is minimised, but flowers are not negated in it"
        } else {
            "the objective is maximised, but flowers are negated in it"
        };
        Err(Error::input(format!(
            "{cause}; maximise the flowers (in MPS, with `OBJSENSE MAX`), or minimise minus them"
        )))
    }
}

/// A bound, which may be infinite. Fortran writes its exponent with a `D`.
pub(super) fn bound(word: &str, line: usize) -> Result<f64, Error> {
    let number = word
        .parse::<f64>()
        .or_else(|_| word.replace(['D', 'd'], "e").parse());
    let number = number.ok().filter(|number| !number.is_nan());
    let number =
        number.ok_or_else(|| Error::at(line, format!("{} is not a number", quoted(word))))?;
    Ok(if number.abs() >= INFINITY {
        number * f64::INFINITY
    } else {
        number
    })
}

pub(super) fn coefficient(word: &str, line: usize) -> Result<f64, Error> {
    let number = Some(bound(word, line)?).filter(|number| number.abs() <= LARGEST_COEFFICIENT);
    number.ok_or_else(|| Error::at(line, format!("{} is past the limit of 1e15", quoted(word))))
}

/// A part of the formats that is more than rows, bounds and whole variables.
#[derive(Clone, Copy, PartialEq, strum::Display)]
pub(super) enum Unsupported {
    #[strum(to_string = "semi-continuous variables")]
    SemiContinuous,
    #[strum(to_string = "SOS constraints")]
    Sos,
    #[strum(to_string = "indicator constraints")]
    Indicator,
    #[strum(to_string = "quadratic terms")]
    Quadratic,
    #[strum(to_string = "general constraints and piecewise-linear objectives")]
    General,
}

impl Unsupported {
    pub fn at(self, line: usize) -> Error {
        Error::at(
            line,
            format!("{self} are not supported; use linear rows and integer variables"),
        )
    }
}
