//! Cross-validation, once for both puzzles: contenders, verdicts, checks, stress tests and reports.

use std::time::Duration;

use super::contender::Contender;
use super::verdict::{self, Statement, Verdict};
use crate::base::error::Error;
use crate::garden::rules::placements;
use crate::light_up::Objective;
use crate::models::Engine;
use crate::models::Model;
use crate::outside::process::Program;
use crate::puzzle::Puzzle;
use crate::solve::{Outcome, Status};
use crate::solve::{Solver, Workspace};

/// The brute force joins in on a garden with at most this many pairs of a placement and a cell.
const BRUTE_FORCE_EFFORT: f64 = 1e6;

/// Runs several solvers on a puzzle, without any fallback, and checks that they agree.
///
/// Two different valid solutions agree. What must match is solvability, the optimum, and any count.
/// On a small garden the rules' brute force joins in, since all engines prune by one theorem.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The limits and objective that all contenders share.
    pub(crate) settings: Solver,
    engines: Vec<Engine>,
    pub(crate) models: Vec<Model>,
    pub(crate) programs: Vec<Program>,
    pub(crate) count_limit: Option<u64>,
}

impl Default for Comparison {
    fn default() -> Self {
        let engines = vec![Engine::Native, Engine::Sat, Engine::Ilp];
        Self { settings: Solver::new(), engines, models: Vec::new(), programs: Vec::new(), count_limit: None }
    }
}

impl Comparison {
    /// Compares the three engines, each with its default model and within 60 seconds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Compares these engines in place of all three.
    #[must_use]
    pub fn engines(self, engines: impl IntoIterator<Item = Engine>) -> Self {
        Self { engines: engines.into_iter().collect(), ..self }
    }

    /// Adds a model. It sits out the puzzles of the other kind.
    #[must_use]
    pub fn model(mut self, model: Model) -> Self {
        self.models.push(model);
        self
    }

    /// Compares the fewest or the most bulbs.
    #[must_use]
    pub fn objective(self, objective: Objective) -> Self {
        Self { settings: self.settings.objective(objective), ..self }
    }

    /// Limits the time of each contender on each puzzle. `None` is no limit.
    #[must_use]
    pub fn time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { settings: self.settings.time_limit(time_limit), ..self }
    }

    /// Also compares the number of solutions of a Light Up board, up to `limit`, which is at least 1.
    #[must_use]
    pub fn count_up_to(self, limit: u64) -> Self {
        Self { count_limit: Some(limit.max(1)), ..self }
    }

    /// Runs the contenders one after another.
    ///
    /// # Errors
    ///
    /// If the objective, or every added model, is for the other puzzle, or if there is no contender.
    pub fn run(&self, puzzle: &Puzzle) -> Result<Report, Error> {
        self.run_in(puzzle, &mut Workspace::default())
    }

    pub(crate) fn run_in(&self, puzzle: &Puzzle, workspace: &mut Workspace) -> Result<Report, Error> {
        Ok(self.run_file(std::slice::from_ref(puzzle), workspace)?.reports.remove(0))
    }

    /// Compares on one garden or on several boards, which a program gets as one input file.
    pub(crate) fn run_file(&self, puzzles: &[Puzzle], workspace: &mut Workspace) -> Result<Trial, Error> {
        let mut reports = vec![Report::default(); puzzles.len()];
        let mut outputs = Vec::new();
        for (name, contender) in self.contenders(&puzzles[0])? {
            let (outcomes, output) = contender.run(puzzles, self, workspace)?;
            reports
                .iter_mut()
                .zip(outcomes)
                .for_each(|(report, outcome)| report.outcomes.push((name.clone(), outcome)));
            outputs.push(output);
        }
        for (report, puzzle) in reports.iter_mut().zip(puzzles) {
            let statements: Vec<_> = report.outcomes().map(|(name, outcome)| Statement::of(name, outcome)).collect();
            let ruling = verdict::rule(&statements, puzzle.kind(), self.settings.objective);
            (report.verdict, report.disagreements, report.wrong) = (ruling.verdict, ruling.disagreements, ruling.wrong);
        }
        Ok(Trial { reports, outputs })
    }

    fn contenders(&self, puzzle: &Puzzle) -> Result<Vec<(String, Contender<'_>)>, Error> {
        self.settings.objective.require_applies_to(puzzle)?;
        let models: Vec<_> = self.models.iter().filter(|model| model.applies_to(puzzle)).collect();
        if let (Some(model), []) = (self.models.first(), models.as_slice()) {
            model.require_applies_to(puzzle)?;
        }
        let engine = |&engine: &Engine| (engine.to_string(), Contender::Solver(self.settings.clone().engine(engine)));
        let model =
            |model: &Model| (model.name().to_owned(), Contender::Solver(self.settings.clone().model(model.clone())));
        let mut all: Vec<_> = self.engines.iter().map(engine).chain(models.into_iter().map(model)).collect();
        all.extend(self.programs.iter().map(|program| (program.line.clone(), Contender::Program(program))));
        if all.is_empty() {
            return Err(Error::usage("there is no contender to compare"));
        } else if matches!(puzzle, Puzzle::Garden(garden) if placements(garden) * garden.size.area() as f64 <= BRUTE_FORCE_EFFORT)
        {
            all.push(("brute-force".to_owned(), Contender::BruteForce));
        }
        // Results are told apart by name.
        for later in (1..all.len()).rev() {
            let earlier = all[..later].iter().filter(|(name, _)| *name == all[later].0).count();
            if earlier > 0 {
                all[later].0 += &format!(" #{}", earlier + 1);
            }
        }
        Ok(all)
    }
}

/// The reports on one input file.
pub(crate) struct Trial {
    pub reports: Vec<Report>,
    /// What each contender wrote, if it is a program.
    pub outputs: Vec<Option<Vec<u8>>>,
}

/// What each contender said about one puzzle, and whether they agree.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) verdict: Verdict,
    outcomes: Vec<(String, Outcome)>,
    disagreements: Vec<String>,
    /// The places of the contenders that are shown to be wrong.
    pub(crate) wrong: Vec<usize>,
}

impl Report {
    /// Whether the contenders agree.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Each contender's name and outcome.
    pub fn outcomes(&self) -> impl Iterator<Item = (&str, &Outcome)> {
        self.outcomes.iter().map(|(name, outcome)| (name.as_str(), outcome))
    }

    /// The outcome of the first contender that has finished and is not shown to be wrong.
    pub(crate) fn trusted(&self) -> Option<&Outcome> {
        let standing = self.outcomes().enumerate().filter(|(place, _)| !self.wrong.contains(place));
        standing.map(|(_, (_, outcome))| outcome).find(|outcome| outcome.status != Status::Unknown)
    }

    /// Who said what and, where a valid solution settles it, who is wrong. The wording may change.
    pub fn disagreements(&self) -> &[String] {
        &self.disagreements
    }
}
