//! A linear program in the shape that every reader takes.
//!
//! Readers differ on a constant in the objective, an empty sum, a program without rows, and odd
//! names. So a last column, `one`, is fixed at 1. It carries the constant, and stands in wherever
//! a sum or the list of rows would be empty.

use rustc_hash::FxHashSet;

use crate::formula::linear::{Column, Row};
use crate::formula::{Linear, Relation, Var};

/// The name of the objective.
pub(super) const OBJECTIVE: &str = "value";
const ONE: &str = "one";

/// How a linear program reads to its user.
pub(crate) struct Labels<'a> {
    pub notes: &'a [String],
    /// The name of each decision.
    pub names: &'a [String],
    /// Whether to write the objective negated, as one to minimise.
    pub minimise: bool,
}

pub(super) struct Portable<'a> {
    linear: &'a Linear,
    /// What the objective is multiplied by.
    sign: f64,
    /// The only row, if the program has none of its own.
    filler: Option<Row>,
    column_names: Vec<String>,
    row_names: Vec<String>,
}

impl<'a> Portable<'a> {
    pub fn new(linear: &'a Linear, labels: &Labels) -> Self {
        let column_name = |index: usize| match labels.names.get(index) {
            Some(name) => Some(name.clone()),
            None => linear.variable_name(index),
        };
        let wanted = (0..linear.columns.len()).map(column_name);
        let mut column_names = portable_names(wanted.collect(), "y", ONE);
        column_names.push(ONE.to_owned());

        let mut wanted: Vec<_> = (0..linear.rows.len())
            .map(|row| linear.row_name(row))
            .collect();
        let mut filler = None;
        if linear.rows.is_empty() {
            let one = Var(linear.columns.len());
            filler = Some(Row::new(vec![(1.0, one)], Relation::Equal, 1.0));
            wanted.push(None);
        }
        Self {
            linear,
            sign: if labels.minimise { -1.0 } else { 1.0 },
            filler,
            column_names,
            row_names: portable_names(wanted, "row", OBJECTIVE),
        }
    }

    pub fn one(&self) -> Var {
        Var(self.linear.columns.len())
    }

    /// Each column, with its reward as it is written.
    pub fn columns(&self) -> impl Iterator<Item = (Var, Column)> {
        let one = Column {
            reward: self.linear.offset,
            ..Column::continuous(1.0, 1.0)
        };
        let columns = self.linear.columns.iter().copied().chain([one]);
        columns.enumerate().map(|(index, column)| {
            // Adding 0 turns -0 into 0.
            let reward = self.sign * column.reward + 0.0;
            (Var(index), Column { reward, ..column })
        })
    }

    /// Each row, with its name.
    pub fn rows(&self) -> impl Iterator<Item = (&String, &Row)> {
        self.row_names
            .iter()
            .zip(self.linear.rows.iter().chain(&self.filler))
    }

    pub fn name(&self, variable: Var) -> &str {
        &self.column_names[variable.0]
    }
}

/// Distinct names that every reader takes. Any other gives way to `stem` and its number.
fn portable_names(wanted: Vec<Option<String>>, stem: &str, reserved: &str) -> Vec<String> {
    let mut taken = FxHashSet::from_iter([reserved.to_owned()]);
    let mut names = Vec::with_capacity(wanted.len());
    for (number, wish) in (1..).zip(wanted) {
        let mut name = match wish {
            Some(name) if is_plain(&name) && !taken.contains(&name) => name,
            _ => format!("{stem}{number}"),
        };
        while !taken.insert(name.clone()) {
            name.push('_');
        }
        names.push(name);
    }
    names
}

fn is_plain(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
