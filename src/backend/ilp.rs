//! Solves, optimises and enumerates an integer program through good_lp.

use std::ops::ControlFlow;

use good_lp::solvers::SolverModel;
use good_lp::variable::UnsolvedProblem;
use good_lp::{Expression, ProblemVariables, Variable};

use super::{Assignment, Backend, IlpSolver, Linear, Relation, Var};
use crate::base::budget::Budget;
use crate::base::finding::Stop;

pub(super) fn maximise(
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

pub(super) fn enumerate(
    backend: &mut Backend,
    mut linear: Linear,
    mut visit: impl FnMut(&[bool]) -> ControlFlow<()>,
) -> Result<(), Stop> {
    count(backend, &linear);
    loop {
        let mut found = None;
        solve(backend, &linear, &mut found)?;
        let Some(Assignment { decisions, .. }) = found else { return Ok(()) };
        if visit(&decisions).is_break() {
            return Ok(());
        }
        // At least one decision must differ.
        let ones = decisions.iter().filter(|&&value| value).count() as i64;
        let terms = decisions.iter().enumerate().map(|(index, &value)| (if value { 1 } else { -1 }, Var(index)));
        linear.add_row(terms, Relation::AtMost, ones - 1);
        backend.effort.constraints += 1;
    }
}

fn count(backend: &mut Backend, linear: &Linear) {
    backend.effort.variables += linear.columns.len();
    backend.effort.constraints += linear.rows.len();
}

fn solve(backend: &mut Backend, linear: &Linear, best: &mut Option<Assignment>) -> Result<(), Stop> {
    linear.check()?;
    // Solvers differ on rows and programs without a variable. Such a row is kept only if it is false.
    if linear.rows.iter().any(|row| row.terms.is_empty()) {
        return Ok(());
    } else if linear.columns.is_empty() {
        *best = Some(assignment(linear, &[]));
        return Ok(());
    }
    let mut nodes = None;
    let result = backend.call_solver(|backend| match linear.solver {
        IlpSolver::Microlp => with_microlp(linear, &backend.budget, best, &mut nodes),
        #[cfg(feature = "highs")]
        IlpSolver::Highs => with_highs(linear, &backend.budget, best),
    });
    super::effort::add(&mut backend.effort.nodes, nodes);
    result
}

/// Rounding an optimum such as 2.4 would hide a fault in its formulation.
fn require_whole(objective: f64) -> Result<(), Stop> {
    let is_whole = (objective - objective.round()).abs() < 1e-4;
    if is_whole {
        Ok(())
    } else {
        Err(Stop::Failed(format!("the best objective is {objective}, which is not a whole number")))
    }
}

pub(super) fn relaxation(linear: &Linear, budget: &Budget) -> Result<Option<f64>, Stop> {
    if linear.rows.iter().any(|row| row.terms.is_empty()) {
        return Ok(None);
    }
    let mut relaxed = linear.clone();
    relaxed.columns.iter_mut().for_each(|column| column.is_integer = false);
    let mut options = microlp::SolveOptions::default();
    options.time_limit = budget.remaining();
    match translate(&relaxed, good_lp::microlp, budget)?.0.as_inner().solve_with(options) {
        Ok(outcome) => {
            let optimum = outcome.solution().filter(|_| outcome.is_optimal()).ok_or(Stop::TimeLimit)?;
            Ok(Some(optimum.objective() + linear.offset))
        }
        Err(microlp::Error::Infeasible | microlp::Error::Unbounded) => Ok(None),
        Err(error) => Err(Stop::Failed(error.to_string())),
    }
}

/// Solvers give values that are only near 0 and 1.
fn assignment(linear: &Linear, values: &[f64]) -> Assignment {
    let earned: f64 = linear.objective().map(|(reward, variable)| reward * values[variable.0]).sum();
    let decisions = values[..linear.decisions].iter().map(|&value| value > 0.5).collect();
    Assignment { decisions, value: (linear.offset + earned).round() as i64 }
}

fn translate<M: SolverModel>(
    linear: &Linear,
    solver: fn(UnsolvedProblem) -> M,
    budget: &Budget,
) -> Result<(M, Vec<Variable>), Stop> {
    let mut problem = ProblemVariables::new();
    let define = |column: &super::linear::Column| {
        let range = good_lp::variable().clamp(column.min, column.max);
        problem.add(if column.is_integer { range.integer() } else { range })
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

/// Runs microlp a slice of nodes at a time. Left alone it would go on after its bound, rounded down,
/// has met the incumbent, since it does not know that the optimum is whole.
fn with_microlp(
    linear: &Linear,
    budget: &Budget,
    best: &mut Option<Assignment>,
    nodes: &mut Option<u64>,
) -> Result<(), Stop> {
    const NODES_PER_SLICE: Option<u64> = Some(32);
    /// Far more than the error of a bound, and far less than 1.
    const SLACK: f64 = 0.01;
    // A slice cannot be paused. It takes some pivots for each row, and a pivot visits a share of the terms.
    let work = (linear.rows.len() * linear.rows.iter().map(|row| row.terms.len()).sum::<usize>() / 800) as u64;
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
            let found = best.insert(assignment(linear, &solution.iter().map(|(_, value)| value).collect::<Vec<_>>()));
            let is_unbeatable = |bound: f64| (bound + linear.offset + SLACK).floor() as i64 <= found.value;
            if outcome.is_optimal() || outcome.stats().best_bound.is_some_and(is_unbeatable) {
                return require_whole(solution.objective() + linear.offset);
            }
        }
        budget.check().and_then(|()| budget.spend(work))?;
        let mut options = microlp::ResumeOptions::default();
        (options.node_limit, options.time_limit) = (NODES_PER_SLICE, budget.remaining());
        slice = outcome.resume_with(options);
    }
}

#[cfg(feature = "highs")]
fn with_highs(linear: &Linear, budget: &Budget, best: &mut Option<Assignment>) -> Result<(), Stop> {
    use good_lp::{ResolutionError, Solution, SolutionStatus};
    let (model, variables) = translate(linear, good_lp::highs, budget)?;
    let seconds = budget.remaining().map_or(f64::INFINITY, |left| left.as_secs_f64());
    let stopped = |cause: String| budget.check().err().unwrap_or(Stop::Failed(cause));
    match model.set_option("mip_rel_gap", 0.0).set_threads(1).set_time_limit(seconds).solve() {
        Ok(solution) => {
            *best = Some(assignment(
                linear,
                &variables.iter().map(|&variable| solution.value(variable)).collect::<Vec<_>>(),
            ));
            match solution.status() {
                SolutionStatus::TimeLimit => Err(stopped("HiGHS stopped at a limit".to_owned())),
                // The gap that is left is below HiGHS's absolute tolerance of a millionth.
                SolutionStatus::Optimal | SolutionStatus::GapLimit => require_whole(
                    linear
                        .objective()
                        .map(|(reward, variable)| reward * solution.value(variables[variable.0]))
                        .sum::<f64>()
                        + linear.offset,
                ),
            }
        }
        Err(ResolutionError::Infeasible) => Ok(()),
        Err(error) => Err(stopped(error.to_string())),
    }
}
