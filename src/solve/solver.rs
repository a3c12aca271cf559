//! The settings of a solve or a count.

use std::time::Duration;

use crate::base::budget::Limits;
use crate::light_up::Objective;
use crate::models::{Engine, Model};
use crate::process::program::Program;
use crate::puzzle::PuzzleKind;

/// Solves and counts with one engine.
///
/// By default that is [`Engine::Auto`], on one thread, for any solution, within 60 seconds.
#[derive(Clone, Debug)]
pub struct Solver {
    pub(crate) engine: Engine,
    pub(super) model: Option<Model>,
    pub(crate) objective: Objective,
    pub(crate) limits: Limits,
    pub(super) fallback: bool,
    pub(crate) sat_solver: Option<Program>,
}

impl Default for Solver {
    fn default() -> Self {
        let (model, objective, limits, sat_solver) = Default::default();
        Self {
            engine: Engine::Auto,
            model,
            objective,
            limits,
            fallback: true,
            sat_solver,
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

    /// Limits the time of each engine on each puzzle, encoding included. `None` is no limit.
    #[must_use]
    pub fn time_limit(self, time_limit: Option<Duration>) -> Self {
        Self {
            limits: self.limits.time(time_limit),
            ..self
        }
    }

    /// Sets the time limit, the threads and the handle at once.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Whether the native engine takes over when a model runs out of time or memory, or its solver
    /// fails. It does by default. Without that, [`Engine::Auto`] is the native engine alone.
    #[must_use]
    pub fn fallback(self, fallback: bool) -> Self {
        Self { fallback, ..self }
    }

    /// Lets the native engine spread one garden over this many threads. The answer stays the same.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self {
            limits: self.limits.threads(threads),
            ..self
        }
    }

    /// Runs this program in place of varisat, and so uses the SAT engine unless another is chosen.
    /// The program gets a DIMACS file as its last argument.
    #[must_use]
    pub fn sat_solver(self, program: Program) -> Self {
        Self {
            sat_solver: Some(program),
            ..self
        }
    }

    pub(super) fn chosen_engine(&self) -> Engine {
        match self.engine {
            Engine::Auto if self.sat_solver.is_some() => Engine::Sat,
            engine => engine,
        }
    }

    pub(crate) fn model_for(&self, puzzle: PuzzleKind) -> Option<Model> {
        self.model_of(self.chosen_engine(), puzzle)
    }

    pub(super) fn model_of(&self, engine: Engine, puzzle: PuzzleKind) -> Option<Model> {
        self.model
            .clone()
            .or_else(|| Model::default_for(engine, puzzle))
    }
}
