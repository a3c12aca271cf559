//! The request for an audit.

use super::result::{AuditResult, Depth};
use super::{board, garden};
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::platform::Instant;
use crate::base::text::quoted;
use crate::formula::{Backend, Probe};
use crate::light_up::Objective;
use crate::models::{Engine, Model};
use crate::process::program::Program;
use crate::puzzle::{Puzzle, PuzzleKind};
use crate::solve::supervise_model;

/// Asks whether a formulation is exact on a puzzle: whether it allows anything that the rules
/// forbid, and whether it loses anything that they allow.
#[derive(Clone, Debug)]
pub struct Audit {
    model: Model,
    objective: Objective,
    pub(crate) sat_solver: Option<Program>,
    depth: Depth,
}

impl Audit {
    /// An audit of this model, which tries every solution or placement that time allows.
    pub fn new(model: Model) -> Self {
        Self {
            model,
            objective: Objective::Any,
            sat_solver: None,
            depth: Depth {
                most_tries: u64::MAX,
                explains: true,
            },
        }
    }

    /// The objective for which a Light Up model's relaxation is bounded.
    #[must_use]
    pub fn objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Runs this program in place of varisat.
    #[must_use]
    pub fn sat_solver(self, program: Program) -> Self {
        Self {
            sat_solver: Some(program),
            ..self
        }
    }

    /// Tries at most this many solutions or placements.
    #[must_use]
    pub fn most_tries(self, most_tries: u64) -> Self {
        Self {
            depth: Depth {
                most_tries,
                ..self.depth
            },
            ..self
        }
    }

    /// Whether to find the guilty constraints and the relaxation too.
    pub(crate) fn explaining(self, explains: bool) -> Self {
        Self {
            depth: Depth {
                explains,
                ..self.depth
            },
            ..self
        }
    }

    /// Audits the model on one puzzle. A fault that was found stands, even if the work was then
    /// stopped.
    ///
    /// # Errors
    ///
    /// If the model or the objective is for the other puzzle, or the model's encoder or solver
    /// fails.
    pub fn run(&self, puzzle: &Puzzle, limits: &Limits) -> Result<Finding<AuditResult>, Error> {
        let finding = self.attempt(puzzle, limits)?.or_fault(Engine::Native)?;
        match finding.stop() {
            Some(stop @ Stop::Failed(_)) if finding.value.fault.is_none() => Err(Error::input(
                format!("{}: {stop}", quoted(self.model.name())),
            )),
            _ => Ok(finding),
        }
    }

    /// As [`Audit::run`], with a failure as a stop.
    pub(crate) fn attempt(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
    ) -> Result<Finding<AuditResult>, Error> {
        self.model.require_applies_to(puzzle)?;
        puzzle.require_takes(self.objective)?;
        let (start, audit, puzzle) = (Instant::now(), self.clone(), puzzle.clone());
        let work = move |backend: &mut Backend| {
            Finding::of(|result| audit.examine(result, &puzzle, backend))
        };
        let (finding, _) = supervise_model(
            &self.model,
            self.sat_solver.as_ref(),
            &limits.since(start),
            work,
        )?;
        let contender = self.model.name().to_owned();
        Ok(finding.map(|result| AuditResult {
            contender,
            elapsed: start.elapsed(),
            ..result
        }))
    }

    fn examine(
        &self,
        result: &mut AuditResult,
        puzzle: &Puzzle,
        backend: &mut Backend,
    ) -> Result<(), Stop> {
        backend.keeps_names = self.depth.explains;
        if let (Puzzle::Garden(garden), false) = (puzzle, self.model.is_one_formula()) {
            return garden::audit(result, garden, &self.model, None, self.depth, backend);
        }
        let mut formula = self.model.encode(puzzle, self.objective, backend)?;
        (result.variables, result.constraints) = Some(formula.size()).unzip();
        if self.depth.explains
            && (self.objective != Objective::Any || puzzle.kind() == PuzzleKind::Garden)
        {
            let in_bulbs = |bound: f64| {
                if self.objective == Objective::Fewest {
                    -bound
                } else {
                    bound
                }
            };
            result.relaxation = formula
                .relaxation(backend)?
                .map(|bound| (in_bulbs(bound) * 1e6).round() / 1e6 + 0.0);
        }
        if puzzle.kind() == PuzzleKind::LightUp {
            formula.forget_objective();
        }
        let probe = &mut Probe::new(formula);
        result.fixed = Some(probe.settled());
        match puzzle {
            Puzzle::LightUp(board) => board::audit(result, board, probe, self.depth, backend),
            Puzzle::Garden(garden) => garden::audit(
                result,
                garden,
                &self.model,
                Some(probe),
                self.depth,
                backend,
            ),
        }
    }
}
