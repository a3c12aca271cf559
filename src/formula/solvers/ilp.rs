//! Optimises and enumerates an integer program, and guards against the solver's tolerance.
//!
//! A solver takes 0.0000001 for a whole number, which a large coefficient can turn into a false
//! solution: with that for x, the row y ≤ 10000000 x allows y = 1, though x is read as 0. So the
//! range of such a variable is split into the whole number and the two sides of it, and each part
//! is solved. No solution is lost, and a fixed variable is exact.
//!
//! Each `best` below is kept up to date, so that a stop loses nothing.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::effort::Account;
use super::{ilp_library, ilp_program};
use crate::base::finding::Stop;
use crate::formula::linear::Interval;
use crate::formula::{Assignment, Linear, Var};

/// A change in a sum that is no more than a solver's own noise.
const NEGLIGIBLE: f64 = 1e-5;
/// How far an optimum, which gathers the noise of many terms, may be from a whole number.
const OPTIMUM_TOLERANCE: f64 = 1e-4;

pub(super) fn maximise(
    account: &mut Account,
    mut linear: Linear,
    at_least: Option<i64>,
    best: &mut Option<Assignment>,
) -> Result<(), Stop> {
    if let Some(floor) = at_least {
        linear.require_objective(floor);
    }
    book_size(account, &linear);
    solve(account, &linear, best)
}

pub(super) fn enumerate(
    account: &mut Account,
    mut linear: Linear,
    visit: &mut dyn FnMut(&[bool]) -> ControlFlow<()>,
) -> Result<(), Stop> {
    book_size(account, &linear);
    loop {
        let mut found = None;
        solve(account, &linear, &mut found)?;
        let Some(Assignment { decisions, .. }) = found else {
            return Ok(());
        };
        if visit(&decisions).is_break() {
            return Ok(());
        }
        linear.exclude(&decisions);
        account.effort.constraints += 1;
    }
}

fn book_size(account: &mut Account, linear: &Linear) {
    account.effort.variables += linear.columns.len();
    account.effort.constraints += linear.rows.len();
}

fn solve(
    account: &mut Account,
    linear: &Linear,
    best: &mut Option<Assignment>,
) -> Result<(), Stop> {
    let mut values = None;
    let result = search(account, linear, &mut values);
    *best = values.as_deref().map(|values| assignment(linear, values));
    result?;
    match values {
        Some(values) => require_whole(linear.objective_at(&values)),
        None => Ok(()),
    }
}

/// Solvers give values that are only near 0 and 1.
fn assignment(linear: &Linear, values: &[f64]) -> Assignment {
    let decisions = &values[..linear.decision_count()];
    Assignment {
        decisions: decisions.iter().map(|&value| value > 0.5).collect(),
        value: linear.objective_at(values).round() as i64,
    }
}

/// Rounding an optimum such as 2.4 would hide a fault in its formulation.
fn require_whole(objective: f64) -> Result<(), Stop> {
    if (objective - objective.round()).abs() < OPTIMUM_TOLERANCE {
        return Ok(());
    }
    let cause = format!("the best objective is {objective}, which is not a whole number");
    Err(Stop::Failed(cause))
}

/// Finds the value of each variable in a best solution.
pub(super) fn search(
    account: &mut Account,
    linear: &Linear,
    best: &mut Option<Vec<f64>>,
) -> Result<(), Stop> {
    let mut parts = vec![Cow::Borrowed(linear)];
    while let Some(part) = parts.pop() {
        let mut found = None;
        let result = call_solver(account, &part, &mut found);
        if let Some(values) = found
            && beats(linear, &values, best.as_deref())
        {
            match far_from_whole(&part, &values) {
                Some(variable) => {
                    let nearest = values[variable.0].round();
                    parts.extend(split(&part, variable, nearest).map(Cow::Owned));
                }
                None => *best = Some(values),
            }
        }
        result?;
    }
    Ok(())
}

fn beats(linear: &Linear, values: &[f64], best: Option<&[f64]>) -> bool {
    best.is_none_or(|best| linear.objective_at(values) > linear.objective_at(best) + NEGLIGIBLE)
}

/// An open integer variable whose rounding would move a row or the objective.
fn far_from_whole(linear: &Linear, values: &[f64]) -> Option<Var> {
    let row_terms = linear.rows.iter().flat_map(|row| row.terms.iter().copied());
    for (coefficient, variable) in row_terms.chain(linear.objective()) {
        let column = linear.columns[variable.0];
        let value = values[variable.0];
        let shift = coefficient * (value - value.round());
        if column.is_integer && column.min < column.max && shift.abs() > NEGLIGIBLE {
            return Some(variable);
        }
    }
    None
}

/// The programs in which a variable is below `value`, above it, and at it.
fn split(linear: &Linear, Var(index): Var, value: f64) -> impl Iterator<Item = Linear> {
    let column = linear.columns[index];
    let ranges = [
        Interval::new(column.min, value - 1.0),
        Interval::new(value + 1.0, column.max),
        Interval::point(value),
    ];
    ranges
        .into_iter()
        .filter(|range| range.min <= range.max)
        .map(move |range| {
            let mut part = linear.clone();
            part.columns[index] = column.with_range(range);
            part
        })
}

fn call_solver(
    account: &mut Account,
    linear: &Linear,
    best: &mut Option<Vec<f64>>,
) -> Result<(), Stop> {
    linear.check()?;
    // Solvers differ on rows and programs without a variable, so these are settled here.
    if linear.has_false_row() {
        return Ok(());
    }
    if linear.columns.is_empty() {
        *best = Some(Vec::new());
        return Ok(());
    }
    let mut nodes = None;
    let outside = account.outside;
    let result = account.call_solver(|budget| match &outside.ilp {
        Some(program) => ilp_program::solve(program, linear, budget, best, &mut nodes),
        None => ilp_library::solve(linear, budget, best, &mut nodes),
    });
    account.effort.add_nodes(nodes);
    result
}
