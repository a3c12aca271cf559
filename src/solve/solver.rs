//! Picks the engine, has the rules replay its answer, and falls back to the native engine.

use std::time::Duration;

use crate::backend::{Backend, Effort};
use crate::base::budget::{Budget, Limits};
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::platform::{self, Instant, Lost};
use crate::garden;

use super::outcome::{Count, Outcome};
use super::workspace::{Workspace, replaying};
use crate::light_up::rules::Referee;
use crate::light_up::{Board, Objective};
use crate::models::{Engine, Model};
use crate::outside::process::Program;
use crate::puzzle::{Puzzle, PuzzleKind, Solution, Status};

/// Solves and counts with one engine.
///
/// By default that is the native engine, on one thread, for any solution, within 60 seconds.
#[derive(Clone, Debug)]
pub struct Solver {
    engine: Engine,
    model: Option<Model>,
    pub(crate) objective: Objective,
    pub(crate) limits: Limits,
    fallback: bool,
    pub(crate) sat_solver: Option<Program>,
}

impl Default for Solver {
    fn default() -> Self {
        let (engine, model, objective, limits, sat_solver) = Default::default();
        Self { engine, model, objective, limits, fallback: true, sat_solver }
    }
}

impl Solver {
    /// A solver with the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this engine, with its default model.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, model: None, ..self }
    }

    /// Uses this model, and so its engine.
    #[must_use]
    pub fn model(self, model: Model) -> Self {
        Self { engine: model.engine(), model: Some(model), ..self }
    }

    /// Chooses among the solutions of a Light Up board.
    #[must_use]
    pub fn objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Limits the time of each engine on each puzzle, encoding included. `None` is no limit.
    #[must_use]
    pub fn time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { limits: self.limits.time(time_limit), ..self }
    }

    /// Sets the time limit, the threads and the handle at once.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Whether the native engine takes over when a model runs out of time or memory, or its solver
    /// fails. It does by default.
    #[must_use]
    pub fn fallback(self, fallback: bool) -> Self {
        Self { fallback, ..self }
    }

    /// Lets the native engine spread one garden over this many threads. The answer stays the same.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { limits: self.limits.threads(threads), ..self }
    }

    /// Runs this program in place of varisat. It gets a DIMACS file as its last argument.
    #[must_use]
    pub fn sat_solver(self, program: Program) -> Self {
        Self { sat_solver: Some(program), ..self }
    }

    /// Solves a puzzle. The status is solved, unsolvable or unknown.
    ///
    /// # Errors
    ///
    /// If the model or objective is for the other puzzle, or if the engine's answer breaks the rules.
    /// No fallback hides that.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome, Error> {
        self.solve_in(puzzle, &mut Workspace::default())
    }

    /// Counts the solutions of a board, and stops at `limit`, or at 1 if that is 0. It never falls back.
    ///
    /// # Errors
    ///
    /// If the model is for gardens, or if one of the engine's solutions breaks the rules.
    pub fn count(&self, board: &Board, limit: u64) -> Result<Count, Error> {
        self.count_in(board, limit, &mut Workspace::default()).map(Finding::into_value)
    }

    /// As [`Solver::solve`], with memory that is kept for the next puzzle.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn solve_in(&self, puzzle: &Puzzle, workspace: &mut Workspace) -> Result<Outcome, Error> {
        let mut outcome = self.attempt(puzzle, workspace)?;
        if outcome.status == Status::Invalid {
            return Err(Error::broken_rule(self.engine, outcome.reason().unwrap_or_default()));
        } else if matches!(outcome.status, Status::Solved | Status::Unsolvable) {
            return Ok(outcome);
        }
        outcome.status = Status::Unknown;
        if !self.fallback || self.engine == Engine::Native || self.limits.is_cancelled() {
            return Ok(outcome);
        }
        let mut rescue = self.clone().engine(Engine::Native).solve_in(puzzle, workspace)?;
        let reason = match (outcome.reason, &rescue.reason) {
            (Some(first), Some(second)) => Some(format!("{first}; then, in the native engine, {second}")),
            (first, _) => first,
        };
        (rescue.fell_back_from, rescue.reason) = (Some(self.engine), reason);
        rescue.elapsed += outcome.elapsed;
        Ok(rescue)
    }

    /// The chosen engine's own outcome, whatever its status.
    pub(crate) fn attempt(&self, puzzle: &Puzzle, workspace: &mut Workspace) -> Result<Outcome, Error> {
        self.objective.require_applies_to(puzzle)?;
        let start = Instant::now();
        let budget = self.limits.since(start);
        let model = self.model_for(puzzle.kind());
        let (claim, effort) = match (&model, puzzle) {
            (Some(model), _) => {
                model.require_applies_to(puzzle)?;
                let (model, puzzle, objective) = (model.clone(), puzzle.clone(), self.objective);
                let solved = self.supervise(budget, move |backend| model.solve(&puzzle, objective, backend));
                solved.unwrap_or_else(|stop| (Finding::stopped(stop), None))
            }
            (None, Puzzle::LightUp(board)) => {
                let finding = workspace.native.solve(board, self.objective, &budget);
                (finding.map(|best| best.map(Solution::Bulbs).into()), None)
            }
            (None, Puzzle::Garden(garden)) => (
                garden::native::solve(garden, self.limits.threads + workspace.spare_threads, &budget).into_claim(),
                None,
            ),
        };
        self.sat_solver.iter().filter(|_| model.is_some()).try_for_each(Program::require_started)?;
        let mut outcome = Outcome::judge(puzzle, claim, start, &mut workspace.referee);
        (outcome.engine, outcome.effort, outcome.objective) = (Some(self.engine), effort, self.objective);
        outcome.model = model.map(|model| model.name().to_owned());
        Ok(outcome)
    }

    /// As [`Solver::count`], with memory that is kept for the next board, and with why it stopped.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn count_in(&self, board: &Board, limit: u64, workspace: &mut Workspace) -> Result<Finding<Count>, Error> {
        if let Some(model) = self.model.as_ref().filter(|model| model.puzzle() != PuzzleKind::LightUp) {
            model.require_applies_to(&board.clone().into())?;
        }
        let count = self.attempt_count(board, limit.max(1), self.limits.start(), workspace);
        self.sat_solver.iter().try_for_each(Program::require_started)?;
        count.or_fault(self.engine)
    }

    pub(crate) fn attempt_count(
        &self,
        board: &Board,
        limit: u64,
        budget: Budget,
        workspace: &mut Workspace,
    ) -> Finding<Count> {
        let found = match self.model_for(PuzzleKind::LightUp) {
            None => workspace.count(board, limit, &budget, |_| ()),
            Some(model) => {
                let board = board.clone();
                let count = move |backend: &mut Backend| {
                    replaying(&board, &mut Referee::default(), |visit| model.count(&board, limit, backend, visit))
                };
                self.supervise(budget, count).and_then(|(found, _)| found)
            }
        };
        Finding::starting_with(Count::Unknown, |count| found.map(|found| *count = Count::up_to(limit, found)))
    }

    pub(crate) fn model_for(&self, puzzle: PuzzleKind) -> Option<Model> {
        self.model.clone().or_else(|| Model::default_for(self.engine, puzzle))
    }

    #[cfg(feature = "cli")]
    pub(crate) fn chosen_engine(&self) -> Engine {
        self.engine
    }

    /// Runs a model on a thread of its own. A solver can panic, or be slow to notice its limit on a
    /// large formula; then it is left behind to wind down, and the limit still holds for the caller.
    fn supervise<T: Send + 'static>(
        &self,
        budget: Budget,
        work: impl FnOnce(&mut Backend) -> T + Send + 'static,
    ) -> Result<(T, Option<Effort>), Stop> {
        /// How many polls a solver gets, past its limit, to hand in its best so far.
        const GRACE: u32 = 15;
        let mut backend = Backend::new(budget.clone(), self.sat_solver.clone());
        let mut polls_late = 0;
        let keep_waiting = || {
            polls_late += u32::from(budget.check_clock().is_err());
            polls_late <= GRACE
        };
        platform::supervise(move || (work(&mut backend), Some(backend.effort)), keep_waiting).map_err(|lost| match lost
        {
            Lost::Panicked => Stop::Failed("it panicked".to_owned()),
            Lost::Abandoned => budget.check_clock().err().unwrap_or(Stop::TimeLimit),
            Lost::NotStarted(error) => Stop::Failed(error.to_string()),
        })
    }
}

impl Objective {
    pub(crate) fn require_applies_to(self, puzzle: &Puzzle) -> Result<(), Error> {
        if self != Self::Any && puzzle.kind() == PuzzleKind::Garden {
            return Err(Error::usage(format!(
                "the objective `{self}` is for Light Up; a garden always asks for the most flowers"
            )));
        }
        Ok(())
    }
}
