//! What propagation leaves of a formula: the open variables, and the constraints that the bounds do
//! not imply. The decisions all stay, so that a solution is read as usual.

use rustc_hash::FxHashMap;

use super::bounds::Bounds;
use crate::formula::{Cnf, Formula, Linear, Lit, Var};

pub(super) fn of(formula: &Formula, bounds: &Bounds) -> Formula {
    match formula {
        Formula::Cnf(cnf) => Formula::Cnf(OpenClauses::of(cnf, bounds)),
        Formula::Linear(linear) => Formula::Linear(OpenRows::of(linear, bounds).rest),
    }
}

struct OpenClauses {
    rest: Cnf,
    /// The variables of `rest`, by their numbers in the whole formula.
    renamed: FxHashMap<usize, Lit>,
}

impl OpenClauses {
    fn of(whole: &Cnf, bounds: &Bounds) -> Cnf {
        let truth = |lit: Lit| {
            let value = bounds.value(lit.variable())?;
            Some((value == 1.0) == lit.is_positive())
        };
        let mut open = Self {
            rest: whole.blank(),
            renamed: whole.decisions().into_iter().enumerate().collect(),
        };
        for decision in whole.decisions() {
            if let Some(holds) = truth(decision) {
                open.rest.add_clause([Lit::new(decision.variable(), holds)]);
            }
        }
        for clause in whole.clauses() {
            if clause.iter().any(|&lit| truth(lit) == Some(true)) {
                continue;
            }
            let mut lits = Vec::new();
            for &lit in clause {
                if truth(lit).is_none() {
                    lits.push(open.rename(lit));
                }
            }
            open.rest.add_clause(lits);
        }
        open.rest.offset = whole.offset;
        for &(lit, weight) in &whole.rewards {
            match truth(lit) {
                Some(true) => open.rest.offset += weight as i64,
                Some(false) => {}
                None => {
                    let lit = open.rename(lit);
                    open.rest.rewards.push((lit, weight));
                }
            }
        }
        open.rest
    }

    fn rename(&mut self, lit: Lit) -> Lit {
        let entry = self.renamed.entry(lit.variable());
        let variable = *entry.or_insert_with(|| self.rest.variable());
        if lit.is_positive() {
            variable
        } else {
            !variable
        }
    }
}

pub(super) struct OpenRows {
    pub rest: Linear,
    /// For each variable of the whole program.
    fates: Vec<Fate>,
}

#[derive(Clone, Copy)]
enum Fate {
    /// It is this variable of the rest.
    Open(Var),
    Settled(f64),
}

impl OpenRows {
    pub fn of(whole: &Linear, bounds: &Bounds) -> Self {
        let mut open = Self {
            rest: whole.blank(),
            fates: Vec::new(),
        };
        open.add_columns(whole, bounds);
        open.add_rows(whole, bounds);
        open
    }

    /// The values of the whole program's variables, from those of the rest.
    pub fn complete(&self, values: &[f64]) -> Vec<f64> {
        let value_of = |fate: &Fate| match *fate {
            Fate::Open(Var(index)) => values[index],
            Fate::Settled(value) => value,
        };
        self.fates.iter().map(value_of).collect()
    }

    fn add_columns(&mut self, whole: &Linear, bounds: &Bounds) {
        self.rest.offset = whole.offset;
        for (index, column) in whole.columns.iter().enumerate() {
            if index >= whole.decision_count()
                && let Some(value) = bounds.value(index)
            {
                self.rest.offset += value * column.reward;
                self.fates.push(Fate::Settled(value));
            } else {
                let variable = self.rest.add_column(column.with_range(bounds.range(index)));
                self.fates.push(Fate::Open(variable));
            }
        }
    }

    fn add_rows(&mut self, whole: &Linear, bounds: &Bounds) {
        for (index, row) in whole.rows.iter().enumerate() {
            if bounds.implies(index) {
                continue;
            }
            let mut terms = Vec::new();
            let mut settled = 0.0;
            for &(coefficient, variable) in &row.terms {
                match self.fates[variable.0] {
                    Fate::Open(renamed) => terms.push((coefficient, renamed)),
                    Fate::Settled(value) => settled += coefficient * value,
                }
            }
            self.rest
                .add_real_row(terms, row.relation, row.bound - settled);
        }
    }
}
