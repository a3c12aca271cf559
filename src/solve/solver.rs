//! Picks the engine, has the rules replay its answer, and falls back to the native engine.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::backend::{Backend, Effort};
use crate::base::budget::{Budget, Finding, Monitor, Stop};
use crate::base::error::Error;
use crate::garden;
use crate::light_up::native::Native;
use crate::light_up::rules::Referee;
use crate::light_up::{Board, Objective};
use crate::models::Model;
use crate::outside::process::Program;
use crate::puzzle::{Answer, Claim, Puzzle, PuzzleKind};
use crate::solve::outcome::{Count, Engine, Outcome, Status};

/// The name of the threads on which models run.
pub(crate) const MODEL_THREAD: &str = "model";

/// Solves and counts with one engine.
///
/// By default that is the native engine, on one thread, for any solution, within 60 seconds.
#[derive(Clone, Debug)]
pub struct Solver {
    engine: Engine,
    model: Option<Model>,
    pub(crate) objective: Objective,
    pub(crate) time_limit: Option<Duration>,
    fallback: bool,
    threads: usize,
    pub(crate) sat_solver: Option<Program>,
    pub(crate) monitor: Option<&'static Monitor>,
}

/// Memory that is kept from one puzzle to the next.
#[derive(Default)]
pub(crate) struct Workspace {
    pub native: Native,
    pub referee: Referee,
    /// Threads that are free to help with the current puzzle, besides those of its solver.
    pub spare_threads: usize,
}

impl Workspace {
    /// Counts natively. `visit` sees each solution that the engine shows, once the rules have passed it.
    pub fn count(
        &mut self,
        board: &Board,
        limit: u64,
        budget: &Budget,
        mut visit: impl FnMut(&[usize]),
    ) -> Result<u64, Miscount> {
        replaying(board, &mut self.referee, |replay| {
            self.native.count(board, limit, budget, |bulbs| replay(bulbs).map_continue(|()| visit(bulbs)))
        })
    }

    /// Takes back the memory of an outcome that has been dealt with.
    pub fn recycle(&mut self, outcome: Outcome) {
        if let Some(Answer::Bulbs(bulbs)) = outcome.answer {
            self.native.recycle(bulbs);
        }
    }
}

/// Why a count has no result.
pub(crate) enum Miscount {
    Stopped(Stop),
    /// A solution broke this rule.
    Invalid(String),
}

impl Miscount {
    /// A stop is an outcome, but a broken rule is a fault in `engine`.
    pub fn into_stop(self, engine: Engine) -> Result<Stop, Error> {
        match self {
            Self::Stopped(stop) => Ok(stop),
            Self::Invalid(broken_rule) => Err(fault(engine, &broken_rule)),
        }
    }
}

fn fault(engine: Engine, broken_rule: &str) -> Error {
    Error::fault(format!("the answer of the {engine} engine breaks the rules: {broken_rule}"))
}

impl Default for Solver {
    fn default() -> Self {
        let (engine, model, objective, sat_solver, monitor) = Default::default();
        Self {
            engine,
            model,
            objective,
            time_limit: Some(Duration::from_secs(60)),
            fallback: true,
            threads: 1,
            sat_solver,
            monitor,
        }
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
        Self { time_limit, ..self }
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
        Self { threads: threads.max(1), ..self }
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
        let counted = self.count_in(board, limit.max(1), &mut Workspace::default())?;
        Ok(counted.unwrap_or(Count::Unknown))
    }

    pub(crate) fn solve_in(&self, puzzle: &Puzzle, workspace: &mut Workspace) -> Result<Outcome, Error> {
        let mut outcome = self.attempt(puzzle, workspace)?;
        if outcome.status == Status::Invalid {
            return Err(fault(self.engine, outcome.reason().unwrap_or_default()));
        } else if matches!(outcome.status, Status::Solved | Status::Unsolvable) {
            return Ok(outcome);
        }
        outcome.status = Status::Unknown;
        if !self.fallback
            || self.engine == Engine::Native
            || self.budget(Instant::now()).check() == Err(Stop::Interrupted)
        {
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
        let budget = self.budget(start);
        let model = self.model_for(puzzle.kind());
        let (claim, effort) = match (&model, puzzle) {
            (Some(model), _) => {
                model.require_applies_to(puzzle)?;
                let (model, puzzle, objective) = (model.clone(), puzzle.clone(), self.objective);
                let solved = self.supervise(budget, move |backend| model.solve(&puzzle, objective, backend));
                solved.unwrap_or_else(|stop| (Finding::stopped(stop).into(), None))
            }
            (None, Puzzle::LightUp(board)) => {
                (workspace.native.solve(board, self.objective, &budget).map(Answer::Bulbs).into(), None)
            }
            (None, Puzzle::Garden(garden)) => {
                (Claim::from(garden::native::solve(garden, self.threads + workspace.spare_threads, &budget)), None)
            }
        };
        let mut outcome = Outcome::judge(puzzle, claim, start, &mut workspace.referee);
        (outcome.engine, outcome.effort) = (Some(self.engine), effort);
        outcome.model = model.map(|model| model.name().to_owned());
        Ok(outcome)
    }

    pub(crate) fn count_in(
        &self,
        board: &Board,
        limit: u64,
        workspace: &mut Workspace,
    ) -> Result<Result<Count, Stop>, Error> {
        if let Some(model) = self.model.as_ref().filter(|model| model.puzzle() != PuzzleKind::LightUp) {
            model.require_applies_to(&board.clone().into())?;
        }
        match self.attempt_count(board, limit, self.budget(Instant::now()), workspace) {
            Ok(count) => Ok(Ok(count)),
            Err(miscount) => miscount.into_stop(self.engine).map(Err),
        }
    }

    pub(crate) fn attempt_count(
        &self,
        board: &Board,
        limit: u64,
        budget: Budget,
        workspace: &mut Workspace,
    ) -> Result<Count, Miscount> {
        let found = match self.model_for(PuzzleKind::LightUp) {
            None => workspace.count(board, limit, &budget, |_| ()),
            Some(model) => {
                let board = board.clone();
                let count = move |backend: &mut Backend| {
                    replaying(&board, &mut Referee::default(), |visit| model.count(&board, limit, backend, visit))
                };
                self.supervise(budget, count).map_err(Miscount::Stopped)?.0
            }
        };
        found.map(|found| Count::up_to(limit, found))
    }

    pub(crate) fn budget(&self, start: Instant) -> Budget {
        Budget::new(start, self.time_limit, self.monitor)
    }

    pub(crate) fn model_for(&self, puzzle: PuzzleKind) -> Option<Model> {
        self.model.clone().or_else(|| Model::default_for(self.engine, puzzle))
    }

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
        const POLL: Duration = Duration::from_millis(20);
        /// How many polls a solver gets, past its limit, to hand in its best so far.
        const GRACE: u32 = 15;
        const STACK_BYTES: usize = 16 << 20;
        let mut backend = Backend::new(budget, self.sat_solver.clone());
        let (sender, receiver) = mpsc::channel();
        let run = move || {
            let result = work(&mut backend);
            let _ = sender.send((result, Some(backend.effort)));
        };
        std::thread::Builder::new()
            .name(MODEL_THREAD.to_owned())
            .stack_size(STACK_BYTES)
            .spawn(run)
            .map_err(|error| Stop::Failed(error.to_string()))?;
        let mut polls_late = 0;
        loop {
            match (receiver.recv_timeout(POLL), budget.check()) {
                (Ok(result), _) => return Ok(result),
                (Err(RecvTimeoutError::Disconnected), _) => return Err(Stop::Failed("it panicked".to_owned())),
                (Err(RecvTimeoutError::Timeout), Err(stop)) if polls_late == GRACE => return Err(stop),
                (Err(RecvTimeoutError::Timeout), left) => polls_late += u32::from(left.is_err()),
            }
        }
    }
}

/// Runs a count, and has the rules replay every solution that it shows.
pub(crate) fn replaying<T>(
    board: &Board,
    referee: &mut Referee,
    count: impl FnOnce(&mut dyn FnMut(&[usize]) -> ControlFlow<()>) -> Result<T, Stop>,
) -> Result<T, Miscount> {
    let mut verdict = Ok(());
    let counted = count(&mut |bulbs| {
        verdict = std::mem::replace(&mut verdict, Ok(())).and_then(|()| referee.verify(board, bulbs));
        if verdict.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    verdict.map_err(Miscount::Invalid)?;
    counted.map_err(Miscount::Stopped)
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
