//! Many questions to one formula, each with some decisions fixed.
//!
//! Propagation answers most of them. The solver gets only what it leaves: the open variables, and
//! the constraints that the bounds do not imply.

use super::bounds::Bounds;
use crate::base::finding::Stop;
use crate::formula::linear::Column;
use crate::formula::linear::exact;
use crate::formula::solvers::ilp;
use crate::formula::{Assignment, Backend, Cnf, Formula, Linear, Lit, Var};

pub(crate) struct Probe {
    formula: Formula,
    /// The same without constraints or an objective.
    blank: Formula,
    bounds: Option<Bounds>,
}

impl Probe {
    pub fn new(formula: Formula) -> Self {
        Self {
            blank: formula.blank(),
            bounds: Bounds::of(&formula),
            formula,
        }
    }

    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    /// How many decisions propagation alone settles. That is all of them if it refutes the formula.
    pub fn settled(&self) -> usize {
        let is_settled = |&decision: &usize| {
            self.bounds
                .as_ref()
                .is_none_or(|bounds| bounds.value(decision).is_some())
        };
        (0..self.formula.decision_count())
            .filter(is_settled)
            .count()
    }

    /// The best solution with these decisions, among those that reach `at_least`.
    pub fn best(
        &mut self,
        fixed: &[(usize, bool)],
        at_least: Option<i64>,
        backend: &mut Backend,
    ) -> Result<Option<Assignment>, Stop> {
        backend.budget.check()?;
        let Some(bounds) = &mut self.bounds else {
            return Ok(None);
        };
        let rest = bounds
            .assume(fixed)
            .then(|| match (&self.formula, self.blank.clone()) {
                (Formula::Cnf(whole), Formula::Cnf(blank)) => {
                    Formula::Cnf(open_clauses(whole, blank, bounds))
                }
                (Formula::Linear(whole), Formula::Linear(blank)) => {
                    Formula::Linear(open_rows(whole, blank, bounds).0)
                }
                _ => unreachable!("the blank is made from the formula"),
            });
        bounds.undo();
        rest.map_or(Ok(None), |rest| backend.maximise(rest, at_least).complete())
    }

    /// Whether exact arithmetic confirms that these decisions have a solution that reaches
    /// `at_least`.
    pub fn confirms(
        &mut self,
        decisions: &[bool],
        at_least: Option<i64>,
        backend: &mut Backend,
    ) -> Result<bool, Stop> {
        // Clauses know no tolerance.
        let (Formula::Linear(whole), Formula::Linear(blank)) = (&self.formula, &self.blank) else {
            return Ok(true);
        };
        let Some(bounds) = &mut self.bounds else {
            return Ok(false);
        };
        let fixed: Vec<_> = decisions.iter().copied().enumerate().collect();
        let open = bounds
            .assume(&fixed)
            .then(|| open_rows(whole, blank.clone(), bounds));
        bounds.undo();
        let Some((rest, places)) = open else {
            return Ok(false);
        };

        let mut found = None;
        ilp::search(backend, &rest, &mut found)?;
        let Some(found) = found else { return Ok(false) };
        let values = places
            .into_iter()
            .map(|place| place.map_or_else(|value| value, |Var(index)| found[index]));
        let mut question = whole.clone();
        at_least
            .into_iter()
            .for_each(|floor| question.require_objective(floor));
        question.check()?;
        exact::holds(&question, &values.collect::<Vec<_>>(), &backend.budget)
    }
}

fn open_clauses(whole: &Cnf, mut rest: Cnf, bounds: &Bounds) -> Cnf {
    let value = |lit: Lit| {
        bounds
            .value(lit.variable())
            .map(|value| (value == 1.0) == lit.is_positive())
    };
    let mut renamed: rustc_hash::FxHashMap<usize, Lit> =
        rest.decisions().into_iter().enumerate().collect();
    let mut open = |rest: &mut Cnf, lit: Lit| {
        let variable = *renamed
            .entry(lit.variable())
            .or_insert_with(|| rest.variable());
        if lit.is_positive() {
            variable
        } else {
            !variable
        }
    };
    for decision in whole.decisions() {
        value(decision)
            .into_iter()
            .for_each(|holds| rest.add_clause([if holds { decision } else { !decision }]));
    }
    for clause in whole
        .clauses_from(0)
        .filter(|clause| clause.iter().all(|&lit| value(lit) != Some(true)))
    {
        let lits: Vec<_> = clause
            .iter()
            .filter(|&&lit| value(lit).is_none())
            .map(|&lit| open(&mut rest, lit))
            .collect();
        rest.add_clause(lits);
    }
    rest.offset = whole.offset;
    for &(lit, weight) in &whole.rewards {
        match value(lit) {
            Some(holds) => rest.offset += i64::from(holds) * weight as i64,
            None => {
                let lit = open(&mut rest, lit);
                rest.rewards.push((lit, weight));
            }
        }
    }
    rest
}

/// A variable's place in what is left, or its value.
type Place = Result<Var, f64>;

fn open_rows(whole: &Linear, mut rest: Linear, bounds: &Bounds) -> (Linear, Vec<Place>) {
    rest.columns.clear();
    rest.offset = whole.offset;
    let mut places = Vec::new();
    for (index, &column) in whole.columns.iter().enumerate() {
        let (min, max) = bounds.range(index);
        places.push(
            match bounds.value(index).filter(|_| index >= whole.decisions) {
                Some(value) => Err(value),
                None => Ok(rest.add_column(Column { min, max, ..column })),
            },
        );
        rest.offset += places[index]
            .err()
            .map_or(0.0, |value| value * column.reward);
    }
    for (_, row) in whole
        .rows
        .iter()
        .enumerate()
        .filter(|&(index, _)| !bounds.implies(index))
    {
        let terms = || {
            row.terms
                .iter()
                .map(|&(coefficient, Var(index))| (coefficient, places[index]))
        };
        let settled: f64 = terms()
            .filter_map(|(coefficient, place)| Some(coefficient * place.err()?))
            .sum();
        let open = terms().filter_map(|(coefficient, place)| Some((coefficient, place.ok()?)));
        rest.add_real_row(open, row.relation, row.bound - settled);
    }
    (rest, places)
}
