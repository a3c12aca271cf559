//! One engine's try at one puzzle. The rules replay its answer, and nothing falls back.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use num_bigint::BigUint;

use super::count::Count;
use super::method::Method;
use super::native;
use super::outcome::Outcome;
use super::workspace::{Workspace, replaying};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::grid::Size;
use crate::base::system::platform::{self, Instant, Lost};
use crate::base::text::quoted;
use crate::formula::{Backend, Effort, Outside, require_ilp_solver};
use crate::garden;
use crate::light_up::rules::Referee;
use crate::light_up::{Instance, Marks, Objective, Position};
use crate::models::{Engine, Model};
use crate::puzzle::{Claim, Puzzle, PuzzleKind, Solution, Status};

/// What is to be solved.
#[derive(Clone, Copy)]
pub(super) struct Problem<'a> {
    pub puzzle: &'a Puzzle,
    /// Those that a board's solution must keep.
    pub marks: &'a Marks,
    pub objective: Objective,
}

pub(super) struct Attempt<'a> {
    pub method: Method<'a>,
    pub start: Instant,
    pub budget: &'a Budget,
    pub threads: usize,
}

impl Attempt<'_> {
    /// The engine's own outcome, whatever its status.
    pub fn solve(&self, problem: Problem, workspace: &mut Workspace) -> Result<Outcome, Error> {
        let (claim, effort) = match self.method.model {
            Some(model) => self.solve_by_model(model, problem)?,
            None => (self.solve_natively(problem, workspace), None),
        };
        let claim = with_marks_verified(claim, problem);
        let mut outcome = Outcome::judge(problem.puzzle, claim, self.start, &mut workspace.referee);
        let engine = self.method.engine_after(effort);
        outcome.engine = Some(engine);
        outcome.effort = effort;
        outcome.objective = problem.objective;
        if let Some(model) = self.method.model {
            outcome.model = self.method.model_name();
            outcome.formulation = Some(model.formulation().to_owned());
            outcome.solver = self.method.solver_name(engine);
            outcome.has_outside_solver = self.method.outside_solver(engine).is_some();
            let claim = claim_beyond_the_rules(&outcome, problem);
            outcome.unverified = claim.and_then(|claim| self.method.hearsay(engine, claim));
        }
        Ok(outcome)
    }

    /// The engine's own count, which stops at the limit.
    pub fn count(
        &self,
        instance: Instance,
        limit: Option<u64>,
        workspace: &mut Workspace,
    ) -> Result<Finding<Count>, Error> {
        let limit = limit.map(|limit| limit.max(1));
        let (found, effort) = match self.method.model {
            Some(model) => self.count_by_model(model, instance, limit.unwrap_or(u64::MAX))?,
            None => (native::count(workspace, instance, limit, self.budget), None),
        };
        let mut counted = Count::of(found, limit);
        let count = &mut counted.value;
        let engine = self.method.engine_after(effort);
        count.engine = Some(engine);
        count.effort = effort;
        count.model = self.method.model_name();
        count.solver = self.method.solver_name(engine);
        if count.is_exact() {
            let claim = match count.to_u64() {
                Some(0) => "there is no solution",
                _ => "there are no more solutions",
            };
            count.unverified = self.method.hearsay(engine, claim);
        }
        count.elapsed = self.start.elapsed();
        Ok(counted)
    }

    fn solve_natively(&self, problem: Problem, workspace: &mut Workspace) -> Claim {
        match problem.puzzle {
            Puzzle::LightUp(board) => {
                let marks = problem.marks;
                let found = native::solve(
                    workspace,
                    Instance { board, marks },
                    problem.objective,
                    self.budget,
                );
                found.map(|best| best.map(Solution::Bulbs).into())
            }
            Puzzle::Garden(garden) => {
                garden::native::solve(garden, self.threads, self.budget).into_claim()
            }
        }
    }

    fn solve_by_model(
        &self,
        model: &Model,
        problem: Problem,
    ) -> Result<(Claim, Option<Effort>), Error> {
        model.require_applies_to(problem.puzzle)?;
        let own_model = model.clone();
        let puzzle = problem.puzzle.clone();
        let marks = problem.marks.clone();
        let objective = problem.objective;
        let solve =
            move |backend: &mut Backend| own_model.solve(&puzzle, &marks, objective, backend);
        self.run_model(model, problem.puzzle.size(), solve)
    }

    fn count_by_model(
        &self,
        model: &Model,
        instance: Instance,
        limit: u64,
    ) -> Result<(Finding<BigUint>, Option<Effort>), Error> {
        model.require_applies_to(&instance.board.clone().into())?;
        let own_model = model.clone();
        let position = Position {
            board: instance.board.clone(),
            marks: instance.marks.clone(),
        };
        // Kept out here, so that it outlasts a solver that is left behind.
        let found = Arc::new(AtomicU64::new(0));
        let replayed = found.clone();
        let count = move |backend: &mut Backend| {
            replaying((&position).into(), &mut Referee::default(), |replay| {
                let visit = |bulbs: &[usize]| {
                    replay(bulbs)?;
                    replayed.fetch_add(1, Relaxed);
                    std::ops::ControlFlow::Continue(())
                };
                Finding::of(|()| own_model.count(&position, limit, backend, visit).map(drop))
            })
        };
        let (ended, effort) = self.run_model(model, instance.board.size, count)?;
        Ok((ended.map(|()| found.load(Relaxed).into()), effort))
    }

    /// On a small board, a thread would cost more than our SAT models do. They need none, since
    /// they poll the budget often enough.
    fn run_model<T: Default + Send + 'static>(
        &self,
        model: &Model,
        size: Size,
        work: impl FnOnce(&mut Backend) -> Finding<T> + Send + 'static,
    ) -> Result<(Finding<T>, Option<Effort>), Error> {
        const SMALL: usize = 2500;
        let is_ours = model.is_ours() && self.method.outside.sat.is_none();
        let is_board_as_sat =
            model.engine() == Engine::Sat && model.puzzle() == Some(PuzzleKind::LightUp);
        if !is_ours || !is_board_as_sat || size.area() > SMALL {
            return supervise_model(model, self.method.outside, self.budget, work);
        }
        let backend = Backend::new(self.budget.clone());
        let ended = catch_unwind(AssertUnwindSafe(|| backend.account_for(work)));
        let (finding, effort) = ended.map_err(|_| panicked(model))?;
        Ok((finding, Some(effort)))
    }
}

fn with_marks_verified(claim: Claim, problem: Problem) -> Claim {
    if let (Puzzle::LightUp(board), Some(Solution::Bulbs(bulbs))) =
        (problem.puzzle, &claim.value.best)
        && let Err(broken_mark) = problem.marks.verify(board, bulbs)
    {
        return Finding::stopped(Stop::Invalid(broken_mark));
    }
    claim
}

/// What an outcome says that the rules cannot replay.
fn claim_beyond_the_rules(outcome: &Outcome, problem: Problem) -> Option<&'static str> {
    let is_optimised =
        problem.puzzle.kind() == PuzzleKind::Garden || problem.objective != Objective::Any;
    let has_own_bound = match problem.puzzle {
        Puzzle::Garden(garden) => outcome.bound < Some(garden::rules::most_conceivable(garden)),
        Puzzle::LightUp(_) => false,
    };
    match outcome.status {
        Status::Unsolvable => Some("there is no solution"),
        Status::Solved if is_optimised => Some("the solution is optimal"),
        Status::Unknown | Status::Failed if has_own_bound => Some("the bound holds"),
        _ => None,
    }
}

/// Runs a model's work on a thread of its own. A solver can be slow to notice its limit on a large
/// formula. Then it is left behind to wind down, and the limit still holds for the caller.
pub(crate) fn supervise_model<T: Default + Send + 'static>(
    model: &Model,
    outside: &Outside,
    budget: &Budget,
    work: impl FnOnce(&mut Backend) -> Finding<T> + Send + 'static,
) -> Result<(Finding<T>, Option<Effort>), Error> {
    /// How many of the supervisor's looks a solver gets, past its limit, to hand in its best.
    const GRACE: u32 = 12;
    if let Some(program) = &outside.ilp {
        require_ilp_solver(program)?;
    }
    let mut backend = Backend::new(budget.clone());
    backend.outside = outside.clone();
    let mut late_looks = 0;
    let keep_waiting = || {
        late_looks += u32::from(budget.check_clock().is_err());
        late_looks <= GRACE
    };
    let metered = move || backend.budget.clone().metered(|| backend.account_for(work));
    let supervised = platform::supervise(metered, keep_waiting);
    outside.require_started()?;
    let stop = match supervised {
        Ok((finding, effort)) => return Ok((finding, Some(effort))),
        Err(Lost::Panicked) => return Err(panicked(model)),
        Err(Lost::Abandoned) => budget.check_clock().err().unwrap_or(Stop::TimeLimit),
        Err(Lost::NotStarted(error)) => Stop::Failed(error.to_string()),
    };
    Ok((Finding::stopped(stop), None))
}

/// Solvers and users' encoders have their panics caught, so this one is ours.
fn panicked(model: &Model) -> Error {
    Error::fault(format!("the model {} panicked", quoted(model.name())))
}
