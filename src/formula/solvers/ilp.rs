//! Solves, optimises and enumerates an integer program through good_lp.

use std::borrow::Cow;
use std::ops::ControlFlow;

use good_lp::solvers::SolverModel;
use good_lp::variable::UnsolvedProblem;
use good_lp::{Expression, ProblemVariables, Variable};

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::formula::linear::Column;
use crate::formula::{Assignment, Backend, IlpSolver, Linear, Relation, Var};

/// A change in a sum that is no more than a solver's own noise.
const NEGLIGIBLE: f64 = 1e-5;

pub(in crate::formula) fn maximise(
    backend: &mut Backend,
    mut linear: Linear,
    at_least: Option<i64>,
    best: &mut Option<Assignment>,
) -> Result<(), Stop> {
    if let Some(floor) = at_least {
        linear.require_objective(floor);
    }
    count(backend, &linear);
    solve(backend, &linear, best)
}

pub(in crate::formula) fn enumerate(
    backend: &mut Backend,
    mut linear: Linear,
    mut visit: impl FnMut(&[bool]) -> ControlFlow<()>,
) -> Result<(), Stop> {
    count(backend, &linear);
    loop {
        let mut found = None;
        solve(backend, &linear, &mut found)?;
        let Some(Assignment { decisions, .. }) = found else {
            return Ok(());
        };
        if visit(&decisions).is_break() {
            return Ok(());
        }
        // At least one decision must differ.
        let ones = decisions.iter().filter(|&&value| value).count() as i64;
        let terms = decisions
            .iter()
            .enumerate()
            .map(|(index, &value)| (if value { 1 } else { -1 }, Var(index)));
        linear.add_row(terms, Relation::AtMost, ones - 1);
        backend.effort.constraints += 1;
    }
}

fn count(backend: &mut Backend, linear: &Linear) {
    backend.effort.variables += linear.columns.len();
    backend.effort.constraints += linear.rows.len();
}

fn solve(
    backend: &mut Backend,
    linear: &Linear,
    best: &mut Option<Assignment>,
) -> Result<(), Stop> {
    let mut values = None;
    let result = search(backend, linear, &mut values);
    *best = values.as_deref().map(|values| assignment(linear, values));
    result?;
    values.map_or(Ok(()), |values| require_whole(linear.objective_at(&values)))
}

/// Finds the value of each variable in a best solution.
///
/// A solver takes 0.0000001 for a whole number, which a large coefficient can turn into a false
/// solution. Such a variable's range is split into that number and the two sides of it. No solution
/// is lost, and a fixed variable is exact.
pub(in crate::formula) fn search(
    backend: &mut Backend,
    linear: &Linear,
    best: &mut Option<Vec<f64>>,
) -> Result<(), Stop> {
    let mut parts = vec![Cow::Borrowed(linear)];
    while let Some(part) = parts.pop() {
        let mut found = None;
        let result = call_solver(backend, &part, &mut found);
        let is_better = |values: &Vec<f64>| {
            best.as_ref().is_none_or(|best| {
                linear.objective_at(values) > linear.objective_at(best) + NEGLIGIBLE
            })
        };
        if let Some(values) = found.filter(is_better) {
            match far_from_whole(&part, &values) {
                Some(Var(index)) => {
                    parts.extend(split(&part, index, values[index].round()).map(Cow::Owned))
                }
                None => *best = Some(values),
            }
        }
        result?;
    }
    Ok(())
}

/// An open integer variable whose rounding would move a row or the objective.
fn far_from_whole(linear: &Linear, values: &[f64]) -> Option<Var> {
    let mut terms = linear
        .rows
        .iter()
        .flat_map(|row| row.terms.iter().copied())
        .chain(linear.objective());
    terms.find_map(|(coefficient, Var(index))| {
        let column = linear.columns[index];
        let shift = coefficient * (values[index] - values[index].round());
        (column.is_integer && column.min < column.max && shift.abs() > NEGLIGIBLE)
            .then_some(Var(index))
    })
}

/// The programs in which a column is below `value`, above it, and at it.
fn split(linear: &Linear, index: usize, value: f64) -> impl Iterator<Item = Linear> {
    let column = linear.columns[index];
    let ranges = [
        (column.min, value - 1.0),
        (value + 1.0, column.max),
        (value, value),
    ];
    ranges
        .into_iter()
        .filter(|(min, max)| min <= max)
        .map(move |(min, max)| {
            let mut part = linear.clone();
            part.columns[index] = Column { min, max, ..column };
            part
        })
}

fn call_solver(
    backend: &mut Backend,
    linear: &Linear,
    best: &mut Option<Vec<f64>>,
) -> Result<(), Stop> {
    linear.check()?;
    // Solvers differ on rows and programs without a variable. Such a row is kept only if it is
    // false.
    if linear.rows.iter().any(|row| row.terms.is_empty()) {
        return Ok(());
    } else if linear.columns.is_empty() {
        *best = Some(Vec::new());
        return Ok(());
    }
    let mut nodes = None;
    let result = backend.call_solver(|backend| match linear.solver {
        IlpSolver::Microlp => with_microlp(linear, &backend.budget, best, &mut nodes),
        #[cfg(feature = "highs")]
        IlpSolver::Highs => with_highs(linear, &backend.budget, best),
    });
    super::backend::add(&mut backend.effort.nodes, nodes);
    result
}

/// Rounding an optimum such as 2.4 would hide a fault in its formulation.
fn require_whole(objective: f64) -> Result<(), Stop> {
    let is_whole = (objective - objective.round()).abs() < 1e-4;
    if is_whole {
        Ok(())
    } else {
        Err(Stop::Failed(format!(
            "the best objective is {objective}, which is not a whole number"
        )))
    }
}

pub(in crate::formula) fn relaxation(
    linear: &Linear,
    budget: &Budget,
) -> Result<Option<f64>, Stop> {
    if linear.rows.iter().any(|row| row.terms.is_empty()) {
        return Ok(None);
    }
    let mut relaxed = linear.clone();
    relaxed
        .columns
        .iter_mut()
        .for_each(|column| column.is_integer = false);
    let mut options = microlp::SolveOptions::default();
    options.time_limit = budget.remaining();
    match translate(&relaxed, good_lp::microlp, budget)?
        .0
        .as_inner()
        .solve_with(options)
    {
        Ok(outcome) => {
            let optimum = outcome
                .solution()
                .filter(|_| outcome.is_optimal())
                .ok_or(Stop::TimeLimit)?;
            Ok(Some(optimum.objective() + linear.offset))
        }
        Err(microlp::Error::Infeasible | microlp::Error::Unbounded) => Ok(None),
        Err(error) => Err(Stop::Failed(error.to_string())),
    }
}

/// Solvers give values that are only near 0 and 1.
fn assignment(linear: &Linear, values: &[f64]) -> Assignment {
    let decisions = values[..linear.decisions]
        .iter()
        .map(|&value| value > 0.5)
        .collect();
    Assignment {
        decisions,
        value: linear.objective_at(values).round() as i64,
    }
}

fn translate<M: SolverModel>(
    linear: &Linear,
    solver: fn(UnsolvedProblem) -> M,
    budget: &Budget,
) -> Result<(M, Vec<Variable>), Stop> {
    let mut problem = ProblemVariables::new();
    let define = |column: &Column| {
        let range = good_lp::variable().clamp(column.min, column.max);
        problem.add(if column.is_integer {
            range.integer()
        } else {
            range
        })
    };
    let variables: Vec<_> = linear.columns.iter().map(define).collect();
    let sum = |terms: &mut dyn Iterator<Item = (f64, Var)>| {
        let mut sum = Expression::default();
        terms.for_each(|(coefficient, variable)| sum.add_mul(coefficient, variables[variable.0]));
        sum
    };
    let mut model = solver(problem.maximise(sum(&mut linear.objective())));
    for row in &linear.rows {
        budget.check()?;
        let (sum, bound) = (sum(&mut row.terms.iter().copied()), row.bound);
        model.add_constraint(match row.relation {
            Relation::AtMost => sum.leq(bound),
            Relation::Equal => sum.eq(bound),
            Relation::AtLeast => sum.geq(bound),
        });
    }
    Ok((model, variables))
}

/// Runs microlp a slice of nodes at a time. Left alone it would go on after its bound, rounded
/// down, has met the incumbent, since it does not know that the optimum is whole.
fn with_microlp(
    linear: &Linear,
    budget: &Budget,
    best: &mut Option<Vec<f64>>,
    nodes: &mut Option<u64>,
) -> Result<(), Stop> {
    const NODES_PER_SLICE: Option<u64> = Some(32);
    /// Far more than the error of a bound, and far less than 1.
    const SLACK: f64 = 0.01;
    // A slice cannot be paused. It takes some pivots for each row, and a pivot visits a share of
    // the terms.
    let work = (linear.rows.len() * linear.rows.iter().map(|row| row.terms.len()).sum::<usize>()
        / 800) as u64;
    budget.spend(work)?;
    let (model, _) = translate(linear, good_lp::microlp, budget)?;
    let mut options = microlp::SolveOptions::default();
    (options.node_limit, options.time_limit) = (NODES_PER_SLICE, budget.remaining());
    let mut slice = model.as_inner().solve_with(options);
    loop {
        let outcome = match slice {
            Ok(outcome) => outcome,
            Err(microlp::Error::Infeasible) if best.is_none() => return Ok(()),
            Err(error) => return Err(Stop::Failed(error.to_string())),
        };
        *nodes = Some(outcome.stats().nodes_solved);
        if let Some(solution) = outcome.solution() {
            let found =
                linear.objective_at(best.insert(solution.iter().map(|(_, value)| value).collect()));
            let is_unbeatable =
                |bound: f64| (bound + linear.offset + SLACK).floor() <= found + SLACK;
            if outcome.is_optimal() || outcome.stats().best_bound.is_some_and(is_unbeatable) {
                return Ok(());
            }
        }
        budget.check().and_then(|()| budget.spend(work))?;
        let mut options = microlp::ResumeOptions::default();
        (options.node_limit, options.time_limit) = (NODES_PER_SLICE, budget.remaining());
        slice = outcome.resume_with(options);
    }
}

#[cfg(feature = "highs")]
fn with_highs(linear: &Linear, budget: &Budget, best: &mut Option<Vec<f64>>) -> Result<(), Stop> {
    use good_lp::{ResolutionError, Solution, SolutionStatus};
    let (model, variables) = translate(linear, good_lp::highs, budget)?;
    let seconds = budget
        .remaining()
        .map_or(f64::INFINITY, |left| left.as_secs_f64());
    let stopped = |cause: String| budget.check().err().unwrap_or(Stop::Failed(cause));
    match model
        .set_option("mip_rel_gap", 0.0)
        .set_threads(1)
        .set_time_limit(seconds)
        .solve()
    {
        Ok(solution) => {
            *best = Some(
                variables
                    .iter()
                    .map(|&variable| solution.value(variable))
                    .collect(),
            );
            match solution.status() {
                SolutionStatus::TimeLimit => Err(stopped("HiGHS stopped at a limit".to_owned())),
                // The gap that is left is below HiGHS's absolute tolerance of a millionth.
                SolutionStatus::Optimal | SolutionStatus::GapLimit => Ok(()),
            }
        }
        Err(ResolutionError::Infeasible) => Ok(()),
        Err(error) => Err(stopped(error.to_string())),
    }
}
