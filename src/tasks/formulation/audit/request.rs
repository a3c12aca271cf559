//! The request for an audit.

use serde::{Serialize, Serializer};

use super::auditor::{Auditor, Depth};
use super::garden::Subject;
use super::result::{AuditResult, Exactness};
use super::{board, garden};
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::system::platform::Instant;
use crate::base::text::{abridged, quoted};
use crate::formula::{Backend, Formula, Outside, Probe};
use crate::light_up::Objective;
use crate::models::{Engine, Model};
use crate::process::program::Program;
use crate::puzzle::{Puzzle, PuzzleKind};
use crate::solve::supervise_model;

/// A relaxation is rounded to one part in this many, below which a solver's digits are noise.
const PRECISION: f64 = 1e6;

/// Asks whether a formulation is exact on a puzzle: whether it allows anything that the rules
/// forbid, and whether it loses anything that they allow.
#[derive(Clone, Debug)]
pub struct Audit {
    model: Model,
    objective: Objective,
    outside: Outside,
    depth: Depth,
    limits: Limits,
}

impl Audit {
    /// An audit of this model, which tries every solution or placement that time allows.
    pub fn new(model: Model) -> Self {
        Self {
            model,
            objective: Objective::Any,
            outside: Outside::default(),
            depth: Depth {
                most_tries: u64::MAX,
                explains: true,
                is_up_to_symmetry: false,
            },
            limits: Limits::new(),
        }
    }

    /// The objective for which a Light Up model's relaxation is bounded.
    #[must_use]
    pub fn objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Runs this program in place of varisat.
    #[must_use]
    pub fn sat_solver(mut self, program: Program) -> Self {
        self.outside.sat = Some(program);
        self
    }

    /// Runs this program in place of the built-in ILP solver; see
    /// [`Solver::ilp_solver`](crate::Solver::ilp_solver).
    #[must_use]
    pub fn ilp_solver(mut self, program: Program) -> Self {
        self.outside.ilp = Some(program);
        self
    }

    /// Whether the model may break symmetries: a lost solution is then no fault if a turn or a mirror
    /// that maps the puzzle onto itself maps it onto one that the model allows.
    #[must_use]
    pub fn up_to_symmetry(mut self, is_up_to_symmetry: bool) -> Self {
        self.depth.is_up_to_symmetry = is_up_to_symmetry;
        self
    }

    /// Tries at most this many solutions or placements.
    #[must_use]
    pub fn most_tries(mut self, most_tries: u64) -> Self {
        self.depth.most_tries = most_tries;
        self
    }

    /// Sets the time limit and the handle.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Whether to find the guilty constraints and the relaxation too.
    pub(crate) fn explaining(mut self, explains: bool) -> Self {
        self.depth.explains = explains;
        self
    }

    /// Audits the model on one puzzle. A fault that was found stands, even if the work was then
    /// stopped.
    ///
    /// # Errors
    ///
    /// If the model or the objective is for the other puzzle, or the model's encoder or solver
    /// fails. Also if an encoder is wrong only because it has a variable for every cell.
    pub fn run(&self, puzzle: &Puzzle) -> Result<Finding<AuditResult>, Error> {
        let finding = self
            .attempt(puzzle, &self.limits)?
            .or_fault(Engine::Native)?;
        if let Some(stop @ Stop::Failed(_)) = finding.stop()
            && finding.value.fault.is_none()
        {
            return Err(Error::input(format!(
                "{}: {stop}",
                quoted(self.model.name())
            )));
        }
        Ok(finding)
    }

    /// As [`Audit::run`], with a failure as a stop.
    pub(crate) fn attempt(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
    ) -> Result<Finding<AuditResult>, Error> {
        self.model.require_applies_to(puzzle)?;
        puzzle.require_takes(self.objective)?;
        let finding = self.as_numbered(puzzle, limits)?;
        if finding.value.fault.is_some() && self.is_sound_by_cells(puzzle, limits)? {
            return Err(Error::usage(format!(
                "the encoder {} has a variable for every cell, and is right when it is read so; give \
                 `--variables cells`",
                quoted(self.model.name())
            )));
        }
        Ok(finding)
    }

    fn is_sound_by_cells(&self, puzzle: &Puzzle, limits: &Limits) -> Result<bool, Error> {
        let Some(model) = self.model.read_by_cells() else {
            return Ok(false);
        };
        let by_cells = Self {
            model,
            ..self.clone()
        };
        let finding = by_cells.explaining(false).as_numbered(puzzle, limits)?;
        // A large puzzle has too many solutions to try, but a wrong numbering fails on the first.
        let has_passed_some = finding.stop == Some(Stop::TimeLimit) && finding.value.tried > 1;
        Ok(finding.value.fault.is_none() && (finding.stop.is_none() || has_passed_some))
    }

    fn as_numbered(&self, puzzle: &Puzzle, limits: &Limits) -> Result<Finding<AuditResult>, Error> {
        let start = Instant::now();
        // Work that overruns is left behind on its thread, so it owns what it needs.
        let audit = self.clone();
        let puzzle = puzzle.clone();
        let work = move |backend: &mut Backend| {
            Finding::of(|result| {
                audit.examine(
                    &mut Auditor::new(result, backend, audit.depth, &puzzle),
                    &puzzle,
                )
            })
        };
        let (mut finding, _) =
            supervise_model(&self.model, &self.outside, &limits.since(start), work)?;
        finding.value.contender = self.model.name().to_owned();
        finding.value.elapsed = start.elapsed();
        Ok(finding)
    }

    fn examine(&self, auditor: &mut Auditor, puzzle: &Puzzle) -> Result<(), Stop> {
        auditor.backend.keeps_names = self.depth.explains;
        if let Puzzle::Garden(garden) = puzzle
            && !self.model.is_one_formula()
        {
            return garden::audit(auditor, garden, Subject::SubModels(&self.model));
        }

        let mut formula = self.model.encode(puzzle, self.objective, auditor.backend)?;
        auditor.result.variables = Some(formula.variable_count());
        auditor.result.constraints = Some(formula.constraint_count());
        let has_objective = self.objective != Objective::Any || puzzle.kind() == PuzzleKind::Garden;
        if self.depth.explains && has_objective {
            auditor.result.relaxation = self.relaxation(&formula, auditor.backend)?;
        }
        if puzzle.kind() == PuzzleKind::LightUp {
            formula.forget_objective();
        }
        // A solver of the other kind has no say.
        match formula {
            Formula::Cnf(_) => auditor.backend.outside.ilp = None,
            Formula::Linear(_) => auditor.backend.outside.sat = None,
        }
        let probe = &mut Probe::new(formula);
        auditor.result.fixed = Some(probe.settled());
        let audited = match puzzle {
            Puzzle::LightUp(board) => board::audit(auditor, board, probe),
            Puzzle::Garden(garden) => garden::audit(auditor, garden, Subject::Formula(probe)),
        };
        if auditor.result.verdict == Exactness::Loose {
            self.name_absent_decisions(auditor.result, probe.formula(), puzzle);
        }
        audited
    }

    /// A decision that no constraint has is often the cause, and comes of a misspelt name.
    fn name_absent_decisions(&self, result: &mut AuditResult, formula: &Formula, puzzle: &Puzzle) {
        let names = self.model.decision_names(puzzle);
        let absent = formula.absent_decisions();
        let absent: Vec<_> = absent
            .into_iter()
            .map(|decision| &names[decision])
            .collect();
        if let Some(fault) = result.fault.as_mut().filter(|_| !absent.is_empty()) {
            *fault += &format!("; not in the formula: {}", abridged(&absent));
        }
    }

    /// The bound of the linear relaxation, in bulbs or flowers.
    fn relaxation(&self, formula: &Formula, backend: &mut Backend) -> Result<Option<f64>, Stop> {
        let Some(maximum) = backend.relaxation(formula)? else {
            return Ok(None);
        };
        // A formula always maximises, so it counts the fewest bulbs negatively.
        let bound = match self.objective {
            Objective::Fewest => -maximum,
            _ => maximum,
        };
        // Adding zero turns -0 into 0.
        Ok(Some((bound * PRECISION).round() / PRECISION + 0.0))
    }
}

/// The audits of several models on one puzzle. It serialises as the fields of `audit --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audits {
    /// One for each model that is for the puzzle, in the order given.
    #[serde(serialize_with = "as_records")]
    pub results: Vec<Finding<AuditResult>>,
}

impl Audits {
    /// Runs each audit whose model is for this kind of puzzle, and passes over the others.
    ///
    /// # Errors
    ///
    /// As [`Audit::run`], or if all the models are for the other puzzle.
    pub fn run(audits: &[Audit], puzzle: &Puzzle) -> Result<Self, Error> {
        let mut results = Vec::new();
        for audit in audits {
            if audit.model.applies_to(puzzle) {
                results.push(audit.run(puzzle)?);
            }
        }
        if results.is_empty()
            && let Some(first) = audits.first()
        {
            first.model.require_applies_to(puzzle)?;
        }
        Ok(Self { results })
    }
}

fn as_records<S: Serializer>(
    results: &[Finding<AuditResult>],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(results.iter().map(Finding::with_one_reason))
}
