//! The request for a comparison, and its run.

use std::collections::HashMap;

use itertools::Itertools;

use super::contender::{Contender, Entrant};
use super::repeats::Runs;
use super::report::{Report, Trial};
use super::testimony::BRUTE_FORCE;
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::formula::Outside;
use crate::garden::rules::placements;
use crate::light_up::Objective;
use crate::models::{Engine, Model};
use crate::process::program::Program;
use crate::puzzle::{Puzzle, PuzzleKind};
use crate::solve::{Outcome, Solver, Workspace};

/// The brute force joins in on a garden with at most this many pairs of a placement and a cell. The
/// judge's largest have 4200 placements of 2500 cells.
const BRUTE_FORCE_EFFORT: f64 = 1.1e7;

/// Runs several solvers on a puzzle, without any fallback, and checks that they agree.
///
/// Two different valid solutions agree. What must match is solvability, the optimum, and any count.
/// On a garden of the judge's size the rules' brute force joins in, which skips no placement.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The limits and objective that all contenders share.
    pub(crate) settings: Solver,
    pub(crate) engines: Vec<Engine>,
    pub(crate) models: Vec<Model>,
    pub(crate) programs: Vec<Program>,
    pub(crate) count_limit: Option<u64>,
    pub(crate) sat_solvers: Vec<Program>,
    pub(crate) ilp_solvers: Vec<Program>,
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
            ilp_solvers: Vec::new(),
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

    /// The same for every ILP contender; see [`Solver::ilp_solver`].
    #[must_use]
    pub fn ilp_solver(mut self, program: Program) -> Self {
        self.ilp_solvers.push(program);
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

    /// Limits each contender on each puzzle.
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

    /// Also compares the number of solutions of a Light Up board, up to `limit`, which is at least
    /// 1.
    #[must_use]
    pub fn count_up_to(self, limit: u64) -> Self {
        Self {
            count_limit: Some(limit.max(1)),
            ..self
        }
    }

    /// Whether a program takes part that should get the boards of a judge's file together.
    pub fn wants_whole_files(&self) -> bool {
        self.programs.iter().any(|program| !program.speaks_json())
    }

    /// The engines that it compares.
    pub fn chosen_engines(&self) -> &[Engine] {
        &self.engines
    }

    /// The models that were added.
    pub fn models(&self) -> &[Model] {
        &self.models
    }

    /// The programs that were added as contenders.
    pub fn programs(&self) -> &[Program] {
        &self.programs
    }

    /// The programs that run in place of varisat.
    pub fn sat_solvers(&self) -> &[Program] {
        &self.sat_solvers
    }

    /// The programs that run in place of the built-in ILP solver.
    pub fn ilp_solvers(&self) -> &[Program] {
        &self.ilp_solvers
    }

    /// The objective that all contenders share.
    pub fn chosen_objective(&self) -> Objective {
        self.settings.objective
    }

    /// The limit that [`Comparison::count_up_to`] has set.
    pub fn count_limit(&self) -> Option<u64> {
        self.count_limit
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

    /// As [`Comparison::run`]. `show` gets each contender's name and outcome as soon as it has one.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn run_showing(
        &self,
        puzzle: &Puzzle,
        mut show: impl FnMut(&str, &Outcome),
    ) -> Result<Report, Error> {
        let puzzles = std::slice::from_ref(puzzle);
        let mut trial = self.run_file_showing(puzzles, &mut Workspace::default(), &mut show)?;
        Ok(trial.reports.remove(0))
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
        self.run_file_showing(puzzles, workspace, &mut |_, _| ())
    }

    fn run_file_showing(
        &self,
        puzzles: &[Puzzle],
        workspace: &mut Workspace,
        show: &mut dyn FnMut(&str, &Outcome),
    ) -> Result<Trial, Error> {
        let are_boards = puzzles
            .iter()
            .all(|puzzle| puzzle.kind() == PuzzleKind::LightUp);
        if puzzles.is_empty() || puzzles.len() > 1 && !are_boards {
            return Err(Error::usage(
                "an input file holds one garden, or one or more boards",
            ));
        }
        let entrants = self.entrants(&puzzles[0])?;
        let objective = self.settings.objective;

        // For each puzzle, the runs of each entrant.
        let mut runs = vec![vec![Runs::default(); entrants.len()]; puzzles.len()];
        let mut outputs = vec![None; entrants.len()];
        for _ in 0..self.repeats {
            for (place, entrant) in entrants.iter().enumerate() {
                let (outcomes, output) =
                    entrant
                        .contender
                        .run(puzzles, &self.settings, self.count_limit, workspace)?;
                for (runs, outcome) in runs.iter_mut().zip(outcomes) {
                    show(&entrant.name, &outcome);
                    runs[place].push(outcome.for_objective(objective));
                }
                outputs[place] = outputs[place].take().or(output);
            }
        }

        let reports = runs
            .into_iter()
            .zip(puzzles)
            .map(|(runs, puzzle)| self.report(puzzle, &entrants, runs));
        let reports: Vec<_> = reports.collect();
        let most_outcomes = reports.iter().map(|report| report.outcomes.len()).max();
        outputs.resize(most_outcomes.unwrap_or(0), None);
        Ok(Trial {
            reports,
            outputs,
            tried: 0,
        })
    }

    fn report(&self, puzzle: &Puzzle, entrants: &[Entrant], runs: Vec<Runs>) -> Report {
        let mut outcomes = Vec::new();
        let mut deviants = Vec::new();
        for (Entrant { name, .. }, runs) in entrants.iter().zip(runs) {
            let (typical, deviant) = runs.summarise();
            outcomes.push((name.clone(), typical));
            deviants.extend(deviant.map(|outcome| (format!("{name} (again)"), outcome)));
        }
        outcomes.append(&mut deviants);
        let mut report = Report {
            outcomes,
            commands: self.commands_by_name(),
            time_limit: self.settings.limits.time,
            count_limit: self.count_limit,
            size: Some(puzzle.size()),
            ..Report::default()
        };
        report.reach_verdict(puzzle.kind(), self.settings.objective);
        report
    }

    /// The command behind each short name.
    fn commands_by_name(&self) -> HashMap<String, String> {
        let encoders = self.models.iter().filter_map(Model::program);
        itertools::chain!(
            &self.programs,
            &self.sat_solvers,
            &self.ilp_solvers,
            encoders
        )
        .filter(|program| program.name() != program.command())
        .map(|program| (program.name().to_owned(), program.command().to_owned()))
        .collect()
    }

    fn entrants(&self, puzzle: &Puzzle) -> Result<Vec<Entrant<'_>>, Error> {
        puzzle.require_takes(self.settings.objective)?;
        let mut entrants = Vec::new();
        for &engine in &self.engines {
            if engine == Engine::Auto {
                let cause = "`auto` is no contender, since it is any of the others; name those";
                return Err(Error::usage(cause));
            }
            let solver = self.settings.clone().engine(engine);
            entrants.extend(self.on_each_solver(&engine.to_string(), solver, &[engine]));
        }
        for model in self.models_for(puzzle)? {
            let solver = self.settings.clone().model(model.clone());
            entrants.extend(self.on_each_solver(model.name(), solver, model.possible_engines()));
        }
        for program in &self.programs {
            entrants.push(Entrant::new(program.name(), Contender::Program(program)));
        }
        if entrants.is_empty() {
            return Err(Error::usage("there is no contender to compare"));
        }
        if is_within_brute_force(puzzle) {
            entrants.push(Entrant::new(BRUTE_FORCE, Contender::BruteForce));
        }
        number_namesakes(&mut entrants);
        Ok(entrants)
    }

    /// It is an error if there are models, and all are for the other puzzle.
    fn models_for(&self, puzzle: &Puzzle) -> Result<Vec<&Model>, Error> {
        let models = self
            .models
            .iter()
            .filter(|model| model.applies_to(puzzle))
            .collect_vec();
        if let Some(first) = self.models.first().filter(|_| models.is_empty()) {
            first.require_applies_to(puzzle)?;
        }
        Ok(models)
    }

    /// A contender enters once for each outside solver of its engine. An encoder's engine shows only
    /// in what it prints, so it enters with the first solver of each kind, the second, and so on.
    fn on_each_solver(
        &self,
        name: &str,
        solver: Solver,
        engines: &[Engine],
    ) -> Vec<Entrant<'static>> {
        let of_engine = |engine, programs| {
            if engines.contains(&engine) {
                programs
            } else {
                &[][..]
            }
        };
        let sat = of_engine(Engine::Sat, &self.sat_solvers);
        let ilp = of_engine(Engine::Ilp, &self.ilp_solvers);
        let entrant = |place: usize| {
            let mut name = name.to_owned();
            let mut pick = |programs: &[Program]| {
                let program = programs.get(place).or(programs.last())?;
                if programs.len() > 1 {
                    name += &format!("@{}", program.name());
                }
                Some(program.clone())
            };
            let mut solver = solver.clone();
            solver.outside = Outside {
                sat: pick(sat),
                ilp: pick(ilp),
            };
            Entrant::new(name, Contender::Solver(solver.into()))
        };
        (0..sat.len().max(ilp.len()).max(1)).map(entrant).collect()
    }
}

fn is_within_brute_force(puzzle: &Puzzle) -> bool {
    let Puzzle::Garden(garden) = puzzle else {
        return false;
    };
    placements(garden) * garden.size.area() as f64 <= BRUTE_FORCE_EFFORT
}

/// Results are told apart by name, so the second of one name becomes `NAME #2`.
fn number_namesakes(entrants: &mut [Entrant]) {
    let mut seen = HashMap::<String, usize>::new();
    for entrant in entrants {
        let number = seen.entry(entrant.name.clone()).or_default();
        *number += 1;
        if *number > 1 {
            entrant.name += &format!(" #{number}");
        }
    }
}
