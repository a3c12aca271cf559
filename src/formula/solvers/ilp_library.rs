//! The built-in ILP solvers, microlp and HiGHS. good_lp builds the program for either.

use good_lp::solvers::SolverModel;
use good_lp::variable::UnsolvedProblem;
use good_lp::{Expression, ProblemVariables, Variable};

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::formula::linear::Term;
use crate::formula::{IlpSolver, Linear, Relation, Var};

/// microlp cannot be interrupted, so it searches only this many nodes between two polls.
const NODES_PER_SLICE: u64 = 32;
/// A slice takes some pivots for each row, and a pivot visits a share of the terms. So its work,
/// where engines take turns, is rows times terms, divided by this.
const ROW_TERM_PAIRS_PER_WORK: usize = 800;
/// Far more than the error of a bound on the objective, and far less than 1.
const BOUND_SLACK: f64 = 0.01;

/// Puts the value of each variable in a best solution in `best`, or after a stop the best so far.
/// `nodes` gets the size of the search, if the solver tells it.
pub(super) fn solve(
    linear: &Linear,
    budget: &Budget,
    best: &mut Option<Vec<f64>>,
    nodes: &mut Option<u64>,
) -> Result<(), Stop> {
    match linear.solver {
        IlpSolver::Microlp => with_microlp(linear, budget, best, nodes),
        #[cfg(feature = "highs")]
        IlpSolver::Highs => with_highs(linear, budget, best),
    }
}

/// The optimum if no variable need be whole. `None` if there is none.
pub(crate) fn relaxation(linear: &Linear, budget: &Budget) -> Result<Option<f64>, Stop> {
    if linear.has_false_row() {
        return Ok(None);
    }
    let mut relaxed = linear.clone();
    for column in &mut relaxed.columns {
        column.is_integer = false;
    }
    let mut options = microlp::SolveOptions::default();
    options.time_limit = budget.remaining();
    let (model, _) = translate(&relaxed, good_lp::microlp, budget)?;
    let outcome = match model.as_inner().solve_with(options) {
        Ok(outcome) => outcome,
        Err(microlp::Error::Infeasible | microlp::Error::Unbounded) => return Ok(None),
        Err(error) => return Err(Stop::Failed(error.to_string())),
    };
    match outcome.solution() {
        Some(optimum) if outcome.is_optimal() => Ok(Some(optimum.objective() + linear.offset)),
        _ => Err(Stop::TimeLimit),
    }
}

/// The program in a solver's own form, without the objective's constant, and its variables there.
fn translate<Model: SolverModel>(
    linear: &Linear,
    solver: fn(UnsolvedProblem) -> Model,
    budget: &Budget,
) -> Result<(Model, Vec<Variable>), Stop> {
    let mut problem = ProblemVariables::new();
    let mut variables = Vec::with_capacity(linear.columns.len());
    for column in &linear.columns {
        let mut definition = good_lp::variable().clamp(column.min, column.max);
        if column.is_integer {
            definition = definition.integer();
        }
        variables.push(problem.add(definition));
    }
    let objective = expression(linear.objective(), &variables);
    let mut model = solver(problem.maximise(objective));
    for row in &linear.rows {
        budget.check()?;
        let sum = expression(row.terms.iter().copied(), &variables);
        model.add_constraint(match row.relation {
            Relation::AtMost => sum.leq(row.bound),
            Relation::Equal => sum.eq(row.bound),
            Relation::AtLeast => sum.geq(row.bound),
        });
    }
    Ok((model, variables))
}

fn expression(terms: impl Iterator<Item = Term>, variables: &[Variable]) -> Expression {
    let mut sum = Expression::default();
    for (coefficient, Var(index)) in terms {
        sum.add_mul(coefficient, variables[index]);
    }
    sum
}

/// Runs microlp a slice of nodes at a time. Left alone it would go on after its bound, rounded
/// down, has met its best solution, since it does not know that the optimum is whole.
fn with_microlp(
    linear: &Linear,
    budget: &Budget,
    best: &mut Option<Vec<f64>>,
    nodes: &mut Option<u64>,
) -> Result<(), Stop> {
    let terms: usize = linear.rows.iter().map(|row| row.terms.len()).sum();
    let work_per_slice = (linear.rows.len() * terms / ROW_TERM_PAIRS_PER_WORK) as u64;
    budget.spend(work_per_slice)?;

    let (model, _) = translate(linear, good_lp::microlp, budget)?;
    let mut options = microlp::SolveOptions::default();
    options.node_limit = Some(NODES_PER_SLICE);
    options.time_limit = budget.remaining();
    let mut slice = model.as_inner().solve_with(options);
    loop {
        let outcome = match slice {
            Ok(outcome) => outcome,
            Err(microlp::Error::Infeasible) if best.is_none() => return Ok(()),
            Err(error) => return Err(Stop::Failed(error.to_string())),
        };
        *nodes = Some(outcome.stats().nodes_solved);
        if let Some(solution) = outcome.solution() {
            let values: Vec<_> = solution.iter().map(|(_, value)| value).collect();
            let found = linear.objective_at(&values);
            *best = Some(values);
            let is_met =
                |bound: f64| (bound + linear.offset + BOUND_SLACK).floor() <= found + BOUND_SLACK;
            if outcome.is_optimal() || outcome.stats().best_bound.is_some_and(is_met) {
                return Ok(());
            }
        }
        budget.check()?;
        budget.spend(work_per_slice)?;
        let mut options = microlp::ResumeOptions::default();
        options.node_limit = Some(NODES_PER_SLICE);
        options.time_limit = budget.remaining();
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
    let model = model
        .set_option("mip_rel_gap", 0.0)
        .set_threads(1)
        .set_time_limit(seconds);
    let stopped = |cause: String| budget.check().err().unwrap_or(Stop::Failed(cause));
    let solution = match model.solve() {
        Ok(solution) => solution,
        Err(ResolutionError::Infeasible) => return Ok(()),
        Err(error) => return Err(stopped(error.to_string())),
    };
    let values = variables.iter().map(|&variable| solution.value(variable));
    *best = Some(values.collect());
    match solution.status() {
        SolutionStatus::TimeLimit => Err(stopped("HiGHS stopped at a limit".to_owned())),
        // The gap that is left is below HiGHS's absolute tolerance of a millionth.
        SolutionStatus::Optimal | SolutionStatus::GapLimit => Ok(()),
    }
}
