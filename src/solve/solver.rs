//! The request for a solve or a count: which engine tries, who takes over, and what is tested.

use super::attempt::{Attempt, Problem};
use super::count::Count;
use super::method::Method;
use super::outcome::Outcome;
use super::portfolio;
use super::second_opinion::{self, Opinion};
use super::workspace::Workspace;
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::system::platform::Instant;
use crate::formula::Outside;
use crate::light_up::{Board, Instance, Marks, Objective, Position};
use crate::models::{Engine, Model};
use crate::process::program::Program;
use crate::puzzle::{Puzzle, PuzzleKind, Status};

/// Solves and counts with one engine.
///
/// By default that is [`Engine::Auto`], for any solution, within the default [`Limits`].
#[derive(Clone, Debug, Default)]
pub struct Solver {
    engine: Engine,
    model: Option<Model>,
    pub(crate) objective: Objective,
    pub(crate) limits: Limits,
    is_alone: bool,
    pub(crate) outside: Outside,
}

impl Solver {
    /// A solver with the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this engine, with its default model.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self {
            engine,
            model: None,
            ..self
        }
    }

    /// Uses this model, and so its engine.
    #[must_use]
    pub fn model(self, model: Model) -> Self {
        Self {
            engine: model.engine(),
            model: Some(model),
            ..self
        }
    }

    /// Chooses among the solutions of a Light Up board.
    #[must_use]
    pub fn objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Limits each engine on each puzzle, encoding included.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Whether the native engine takes over when a model runs out of time or memory, or its solver
    /// fails. It does by default. Without that, [`Engine::Auto`] is the native engine alone.
    #[must_use]
    pub fn fallback(self, fallback: bool) -> Self {
        Self {
            is_alone: !fallback,
            ..self
        }
    }

    /// Runs this program in place of varisat, and so uses the SAT engine unless another is chosen.
    /// The program gets a DIMACS file as its last argument.
    #[must_use]
    pub fn sat_solver(mut self, program: Program) -> Self {
        self.outside.sat = Some(program);
        self
    }

    /// Runs this program in place of the built-in ILP solver, and so uses the ILP engine unless
    /// another is chosen. It is a bare `cbc`, `highs`, `glpsol`, `scip` or `gurobi_cl`, or else has
    /// `{model}` and `{solution}` in its command, for an LP file and for its answer.
    #[must_use]
    pub fn ilp_solver(mut self, program: Program) -> Self {
        self.outside.ilp = Some(program);
        self
    }

    /// The engine that these settings come to.
    pub fn chosen_engine(&self) -> Engine {
        match self.engine {
            Engine::Auto if self.outside.sat.is_some() => Engine::Sat,
            Engine::Auto if self.outside.ilp.is_some() => Engine::Ilp,
            engine => engine,
        }
    }

    /// Solves a puzzle. The status is solved, unsolvable or unknown.
    ///
    /// # Errors
    ///
    /// If the model or objective is for the other puzzle, or if the engine's answer breaks the
    /// rules. Also if the native engine refutes what another solver or a formulation of yours
    /// claims. No fallback hides that.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome, Error> {
        self.solve_in(puzzle, &mut Workspace::new())
    }

    /// As [`Solver::solve`], with memory that is kept for the next puzzle.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn solve_in(&self, puzzle: &Puzzle, workspace: &mut Workspace) -> Result<Outcome, Error> {
        self.solve_marked(puzzle, Marks::NONE, workspace)
    }

    /// As [`Solver::solve`], for a solution that keeps the bulbs and dots of a position.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn solve_position(&self, position: &Position) -> Result<Outcome, Error> {
        let puzzle = position.board.clone().into();
        self.solve_marked(&puzzle, &position.marks, &mut Workspace::new())
    }

    /// Counts the solutions of a board, and stops at the limit, which is at least 1. `None` asks
    /// for the exact count, of any size. A count never falls back.
    ///
    /// # Errors
    ///
    /// If the model is for gardens, if one of the engine's solutions breaks the rules, or if the
    /// native engine refutes another solver's count.
    pub fn count(&self, board: &Board, limit: Option<u64>) -> Result<Finding<Count>, Error> {
        self.count_in(board, limit, &mut Workspace::new())
    }

    /// As [`Solver::count`], with memory that is kept for the next board.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn count_in(
        &self,
        board: &Board,
        limit: Option<u64>,
        workspace: &mut Workspace,
    ) -> Result<Finding<Count>, Error> {
        self.count_marked(board.into(), limit, workspace)
    }

    /// As [`Solver::count`], for the solutions that keep the bulbs and dots of a position.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn count_position(
        &self,
        position: &Position,
        limit: Option<u64>,
    ) -> Result<Finding<Count>, Error> {
        self.count_marked(position.into(), limit, &mut Workspace::new())
    }

    pub(crate) fn solve_marked(
        &self,
        puzzle: &Puzzle,
        marks: &Marks,
        workspace: &mut Workspace,
    ) -> Result<Outcome, Error> {
        let model = self.model_for(puzzle);
        let method = self.method(model.as_ref());
        let mut outcome = self.attempt(puzzle, marks, workspace)?;
        let engine = outcome.engine.unwrap_or(Engine::Native);
        require_sound(outcome.stop(), method, engine)?;

        if outcome.has_given_up() {
            outcome.status = Status::Unknown;
            if model.is_some() && !self.is_alone && !self.limits.is_cancelled() {
                let native = self.clone().engine(Engine::Native);
                let rescue = native.solve_marked(puzzle, marks, workspace)?;
                return Ok(rescue.taking_over_from(outcome));
            }
        }
        if outcome.unverified.is_some() {
            match second_opinion::on_outcome(&outcome, puzzle, marks, &self.limits)? {
                Opinion::Confirmed => outcome.unverified = None,
                Opinion::Unsettled => {}
                Opinion::Refuted(claim) => {
                    return Err(method.blame(engine, &format!("says {claim}")));
                }
            }
        }
        Ok(outcome)
    }

    pub(crate) fn count_marked(
        &self,
        instance: Instance,
        limit: Option<u64>,
        workspace: &mut Workspace,
    ) -> Result<Finding<Count>, Error> {
        let model = self.model_for_boards();
        let method = self.method(model.as_ref());
        let mut counted = self.attempt_count(instance, limit, Instant::now(), workspace)?;
        let engine = counted.value.engine.unwrap_or(Engine::Native);
        require_sound(counted.stop(), method, engine)?;

        let count = &mut counted.value;
        if count.unverified.is_none() {
            return Ok(counted);
        }
        // The count of a user's formula stands, since it is what they asked for.
        if method.is_users_formulation() {
            count.true_count = second_opinion::true_count(count, instance, &self.limits)?;
            return Ok(counted);
        }
        match second_opinion::on_count(count, instance, &self.limits)? {
            Opinion::Confirmed => count.unverified = None,
            Opinion::Unsettled => {}
            Opinion::Refuted(claim) => return Err(method.blame(engine, &format!("says {claim}"))),
        }
        Ok(counted)
    }

    /// The chosen engine's own outcome, whatever its status.
    pub(crate) fn attempt(
        &self,
        puzzle: &Puzzle,
        marks: &Marks,
        workspace: &mut Workspace,
    ) -> Result<Outcome, Error> {
        puzzle.require_takes(self.objective)?;
        let problem = Problem {
            puzzle,
            marks,
            objective: self.objective,
        };
        let start = Instant::now();
        let budget = &self.limits.since(start);
        let model = self.model_for(puzzle);
        let attempt = Attempt {
            method: self.method(model.as_ref()),
            start,
            budget,
            threads: self.limits.threads,
        };
        if self.chosen_engine() == Engine::Auto && !self.is_alone && portfolio::applies_to(puzzle) {
            return portfolio::solve(problem, attempt, workspace);
        }
        attempt.solve(problem, workspace)
    }

    /// The chosen engine's own count, within the time that is left since `start`.
    pub(crate) fn attempt_count(
        &self,
        instance: Instance,
        limit: Option<u64>,
        start: Instant,
        workspace: &mut Workspace,
    ) -> Result<Finding<Count>, Error> {
        let model = self.model_for_boards();
        let attempt = Attempt {
            method: self.method(model.as_ref()),
            start,
            budget: &self.limits.since(start),
            threads: 1,
        };
        attempt.count(instance, limit, workspace)
    }

    pub(crate) fn model_for(&self, puzzle: &Puzzle) -> Option<Model> {
        let default = || Model::default_for(self.chosen_engine(), puzzle);
        self.model.clone().or_else(default)
    }

    pub(crate) fn model_for_boards(&self) -> Option<Model> {
        let default = || Model::quickest_for(self.chosen_engine(), PuzzleKind::LightUp);
        self.model.clone().or_else(default)
    }

    fn method<'a>(&'a self, model: Option<&'a Model>) -> Method<'a> {
        Method {
            model,
            outside: &self.outside,
        }
    }
}

/// In a comparison these stops are results, but here there is no result without a sound engine.
fn require_sound(stop: Option<&Stop>, method: Method, engine: Engine) -> Result<(), Error> {
    match stop {
        Some(Stop::Invalid(rule)) => Err(method.broken_rule(engine, rule)),
        Some(Stop::Malformed(cause)) => Err(Error::input(cause)),
        _ => Ok(()),
    }
}
