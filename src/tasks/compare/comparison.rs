//! The request for a comparison, and its run.

use std::time::Duration;

use super::contender::Contender;
use super::report::{Report, Trial};
use super::verdict::{self, BRUTE_FORCE, Statement};
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::formats::results::Shard;
use crate::garden::rules::placements;
use crate::light_up::Objective;
use crate::models::Engine;
use crate::models::Model;
use crate::process::program::Program;
use crate::puzzle::{Puzzle, PuzzleKind};

use crate::solve::{Solver, Workspace};

/// The brute force joins in on a garden with at most this many pairs of a placement and a cell. The
/// judge's largest have 4200 placements of 2500 cells.
const BRUTE_FORCE_EFFORT: f64 = 1.1e7;

/// Runs several solvers on a puzzle, without any fallback, and checks that they agree.
///
/// Two different valid solutions agree. What must match is solvability, the optimum, and any count.
/// On a garden of the judge's size the rules' brute force joins in, since every engine skips
/// placements by the same bound.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The limits and objective that all contenders share.
    pub(crate) settings: Solver,
    pub(crate) engines: Vec<Engine>,
    pub(crate) models: Vec<Model>,
    pub(crate) programs: Vec<Program>,
    pub(crate) count_limit: Option<u64>,
    pub(crate) sat_solvers: Vec<Program>,
    repeats: usize,
}

impl Default for Comparison {
    fn default() -> Self {
        let engines = vec![Engine::Native, Engine::Sat, Engine::Ilp];
        Self {
            settings: Solver::new().engine(Engine::Native),
            engines,
            models: Vec::new(),
            programs: Vec::new(),
            count_limit: None,
            sat_solvers: Vec::new(),
            repeats: 1,
        }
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
        Self {
            engines: engines.into_iter().collect(),
            ..self
        }
    }

    /// Adds a model. It sits out the puzzles of the other kind.
    #[must_use]
    pub fn model(mut self, model: Model) -> Self {
        self.models.push(model);
        self
    }

    /// Adds a program that reads the judge's input on standard input, and writes the judge's
    /// answer; or one that is [speaking JSON](Program::speaking_json).
    #[must_use]
    pub fn program(mut self, program: Program) -> Self {
        self.programs.push(program);
        self
    }

    /// Runs this program in place of varisat, for every SAT contender. With several, each of
    /// those runs on each, and is named `NAME@SOLVER`.
    #[must_use]
    pub fn sat_solver(mut self, program: Program) -> Self {
        self.sat_solvers.push(program);
        self
    }

    /// Runs the contenders this many times in turns, and reports their median times.
    #[must_use]
    pub fn repeat(self, repeats: usize) -> Self {
        Self {
            repeats: repeats.max(1),
            ..self
        }
    }

    /// Sets the time limit, the threads and the handle at once.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self {
            settings: self.settings.limits(limits),
            ..self
        }
    }

    /// Compares the fewest or the most bulbs.
    #[must_use]
    pub fn objective(self, objective: Objective) -> Self {
        Self {
            settings: self.settings.objective(objective),
            ..self
        }
    }

    /// Limits the time of each contender on each puzzle. `None` is no limit.
    #[must_use]
    pub fn time_limit(self, time_limit: Option<Duration>) -> Self {
        Self {
            settings: self.settings.time_limit(time_limit),
            ..self
        }
    }

    /// Also compares the number of solutions of a Light Up board, up to `limit`, which is at least
    /// 1.
    #[must_use]
    pub fn count_up_to(self, limit: u64) -> Self {
        Self {
            count_limit: Some(limit.max(1)),
            ..self
        }
    }

    /// Runs the contenders one after another.
    ///
    /// # Errors
    ///
    /// If the objective, or every added model, is for the other puzzle, or if there is no
    /// contender.
    pub fn run(&self, puzzle: &Puzzle) -> Result<Report, Error> {
        Ok(self.run_together(std::slice::from_ref(puzzle))?.remove(0))
    }

    /// As [`Comparison::run`], for boards that each program gets together, as one input file.
    ///
    /// # Errors
    ///
    /// The same, and if there are several puzzles but not all are boards.
    pub fn run_together(&self, puzzles: &[Puzzle]) -> Result<Vec<Report>, Error> {
        Ok(self.run_file(puzzles, &mut Workspace::default())?.reports)
    }

    /// Compares on one garden or on several boards, which a program gets as one input file.
    pub(crate) fn run_file(
        &self,
        puzzles: &[Puzzle],
        workspace: &mut Workspace,
    ) -> Result<Trial, Error> {
        if puzzles.len() != 1
            && (puzzles.is_empty()
                || puzzles
                    .iter()
                    .any(|puzzle| puzzle.kind() != PuzzleKind::LightUp))
        {
            return Err(Error::usage(
                "an input file holds one garden, or one or more boards",
            ));
        }
        let programs = itertools::chain!(
            &self.programs,
            &self.sat_solvers,
            self.models.iter().filter_map(Model::program)
        );
        let named = programs.filter(|program| program.label != program.line);
        let commands = named
            .map(|program| (program.label.clone(), program.line.clone()))
            .collect();
        let blank = Report {
            time_limit: self.settings.limits.time,
            count_limit: self.count_limit,
            commands,
            ..Report::default()
        };
        let mut reports = vec![blank; puzzles.len()];
        let (contenders, objective) = (self.contenders(&puzzles[0])?, self.settings.objective);
        let mut runs = vec![vec![Vec::new(); contenders.len()]; puzzles.len()];
        let mut outputs = vec![None; contenders.len()];
        for (_, (place, (_, contender))) in
            itertools::iproduct!(0..self.repeats, contenders.iter().enumerate())
        {
            let (outcomes, output) =
                contender.run(puzzles, &self.settings, self.count_limit, workspace)?;
            runs.iter_mut()
                .zip(outcomes)
                .for_each(|(runs, outcome)| runs[place].push(outcome.for_objective(objective)));
            outputs[place] = outputs[place].take().or(output);
        }
        for (report, runs) in reports.iter_mut().zip(runs) {
            let (firsts, others): (Vec<_>, Vec<_>) = runs
                .into_iter()
                .map(|runs| super::repeats::summarise(runs, objective))
                .unzip();
            let names = || contenders.iter().map(|(name, _)| name.clone());
            report.outcomes.extend(names().zip(firsts));
            report.outcomes.extend(
                names()
                    .zip(others)
                    .filter_map(|(name, other)| Some((format!("{name} (again)"), other?))),
            );
        }
        outputs.resize(
            reports
                .iter()
                .map(|report| report.outcomes.len())
                .max()
                .unwrap_or(0),
            None,
        );
        for (report, puzzle) in reports.iter_mut().zip(puzzles) {
            let is_counting = self.count_limit.is_some() && puzzle.kind() == PuzzleKind::LightUp;
            let statements: Vec<_> = report
                .record(Shard::default())
                .results
                .iter()
                .map(Statement::of)
                .collect();
            let agreement = verdict::rule(
                &statements,
                puzzle.kind(),
                self.settings.objective,
                is_counting,
            );
            report.notes = agreement.notes;
            (report.verdict, report.disagreements, report.wrong) =
                (agreement.verdict, agreement.disagreements, agreement.wrong);
        }
        Ok(Trial { reports, outputs })
    }

    fn contenders(&self, puzzle: &Puzzle) -> Result<Vec<(String, Contender<'_>)>, Error> {
        self.settings.objective.require_applies_to(puzzle)?;
        let models: Vec<_> = self
            .models
            .iter()
            .filter(|model| model.applies_to(puzzle))
            .collect();
        if let (Some(model), []) = (self.models.first(), models.as_slice()) {
            model.require_applies_to(puzzle)?;
        }
        let engine = |&engine: &Engine| (engine.to_string(), self.settings.clone().engine(engine));
        let model = |model: &Model| {
            (
                model.name().to_owned(),
                self.settings.clone().model(model.clone()),
            )
        };
        let mut all = Vec::new();
        for (name, solver) in self
            .engines
            .iter()
            .map(engine)
            .chain(models.into_iter().map(model))
        {
            match self.sat_solvers.as_slice() {
                _ if solver.engine != Engine::Sat => all.push((name, Contender::Solver(solver))),
                [] => all.push((name, Contender::Solver(solver))),
                [only] => all.push((name, Contender::Solver(solver.sat_solver(only.clone())))),
                several => all.extend(several.iter().map(|program| {
                    (
                        format!("{name}@{}", program.label),
                        Contender::Solver(solver.clone().sat_solver(program.clone())),
                    )
                })),
            }
        }
        all.extend(
            self.programs
                .iter()
                .map(|program| (program.label.clone(), Contender::Program(program))),
        );
        if self.engines.contains(&Engine::Auto) {
            return Err(Error::usage(
                "`auto` is no contender, since it is any of the others; name those",
            ));
        } else if all.is_empty() {
            return Err(Error::usage("there is no contender to compare"));
        } else if matches!(puzzle, Puzzle::Garden(garden) if placements(garden) * garden.size.area() as f64 <= BRUTE_FORCE_EFFORT)
        {
            all.push((BRUTE_FORCE.to_owned(), Contender::BruteForce));
        }
        // Results are told apart by name.
        for later in (1..all.len()).rev() {
            let earlier = all[..later]
                .iter()
                .filter(|(name, _)| *name == all[later].0)
                .count();
            if earlier > 0 {
                all[later].0 += &format!(" #{}", earlier + 1);
            }
        }
        Ok(all)
    }
}
