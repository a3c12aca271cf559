//! The request for a suite, and its run.
//!
//! A test depends only on the seed and its recipe, so the suite is the same for any number of
//! threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::recipe::{Draw, Recipe};
use super::test::Test;
use super::{boards, gardens};
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::platform::on_threads;
use crate::base::random::seeded;
use crate::models::Engine;
use crate::process::program::Program;
use crate::puzzle::{Puzzle, PuzzleKind};
use crate::tasks::compare::Comparison;
use crate::tasks::judge::stress::Stress;

/// Makes tests that are legal for the judge: the smallest, the largest, the slowest for plain
/// solutions, and many that catch common mistakes. The native and the SAT engine, or one and the
/// brute force, agree on each answer.
///
/// ```
/// use bulbs::{Limits, PuzzleKind, Suite};
///
/// let suite = Suite::new(PuzzleKind::LightUp).run(&Limits::new())?.into_value();
/// assert_eq!((&suite.tests[0].input[..], &suite.tests[0].answer[..]), (&b"1\n1\n-2\n"[..], &b"1\n"[..]));
/// # Ok::<(), bulbs::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Suite {
    puzzle: PuzzleKind,
    seed: u64,
    programs: Vec<Program>,
}

/// What a [`Suite`] makes. If it was stopped, tests may be missing, and a program may not have run
/// on all.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SuiteResult {
    /// The tests, with the small ones first and those that were added for a program last.
    pub tests: Vec<Test>,
}

impl Suite {
    /// A suite never has more tests than this.
    pub(crate) const MOST_TESTS: usize = 40;

    /// A suite for this puzzle, from seed 1.
    pub fn new(puzzle: PuzzleKind) -> Self {
        Self {
            puzzle,
            seed: 1,
            programs: Vec::new(),
        }
    }

    /// The same seed gives the same tests, within one version.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Adds a program to run on every test. If it passes them all, a [`Stress`] test looks for one
    /// more.
    #[must_use]
    pub fn program(mut self, program: Program) -> Self {
        self.programs.push(program);
        self
    }

    /// Makes at most 40 tests, on all the threads of `limits`. The time limit is for each engine on
    /// each puzzle, and for each program on each test.
    ///
    /// # Errors
    ///
    /// If a program cannot start, or if the engines disagree.
    pub fn run(&self, limits: &Limits) -> Result<Finding<SuiteResult>, Error> {
        self.programs.iter().try_for_each(Program::require_found)?;
        let Finding {
            value: mut tests,
            mut stop,
        } = match self.puzzle {
            PuzzleKind::LightUp => self.follow(
                boards::RECIPES,
                |file| file.into_iter().map(Puzzle::from).collect(),
                limits,
            ),
            PuzzleKind::Garden => {
                self.follow(gardens::RECIPES, |garden| vec![garden.into()], limits)
            }
        }?;
        for place in 0..self.programs.len() {
            if !limits.is_cancelled() && !tests.iter().any(|test| test.is_failed_by(place)) {
                stop = self.add_a_test_against(place, &mut tests, limits)?.or(stop);
            }
        }
        let interrupted = limits.is_cancelled().then_some(Stop::Interrupted);
        Ok(Finding {
            value: SuiteResult { tests },
            stop: interrupted.or(stop),
        })
    }

    fn follow<T>(
        &self,
        recipes: &[Recipe<T>],
        puzzles: fn(T) -> Vec<Puzzle>,
        limits: &Limits,
    ) -> Result<Finding<Vec<Test>>, Error> {
        let (budget, step) = (limits.clone().time(None).start(), limits.for_a_step());
        budget.begin_stage("making tests");
        let make = |index: usize| {
            let (about, recipe) = recipes[index];
            let mut draw = Draw {
                rng: seeded(self.seed, index as u64),
                budget: step.clone().time(None).start(),
            };
            let mut test = match budget.check().and_then(|()| recipe(&mut draw)) {
                Ok(file) => Test::agreed(about, puzzles(file), &step)?,
                Err(stop) => return Ok(Finding::stopped(stop)),
            };
            let stop = test.as_mut().map_or(Ok(Some(Stop::TimeLimit)), |test| {
                test.grade(&self.programs, &step)
            })?;
            budget.report_progress(index as f64 / recipes.len() as f64);
            Ok::<_, Error>(Finding { value: test, stop })
        };
        let next = AtomicUsize::new(0);
        let work = || {
            let indexes = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&index| index < recipes.len());
            indexes
                .map(|index| (index, make(index)))
                .collect::<Vec<_>>()
        };
        let mut made: Vec<_> = on_threads(limits.threads, work)
            .into_iter()
            .flatten()
            .collect();
        made.sort_by_key(|&(index, _)| index);
        let mut all = Finding::finished(Vec::new());
        for (_, found) in made {
            let Finding { value, stop } = found?;
            all.value.extend(value);
            all.stop = all.stop.or(stop);
        }
        Ok(all)
    }

    /// In a full suite, the new test takes the place of the last that no program depends on.
    fn add_a_test_against(
        &self,
        place: usize,
        tests: &mut Vec<Test>,
        limits: &Limits,
    ) -> Result<Option<Stop>, Error> {
        let (program, step) = (&self.programs[place], limits.for_a_step());
        let comparison = Comparison::new()
            .engines([Engine::Native])
            .program(program.clone());
        let Finding { value, stop } = Stress::new(self.puzzle)
            .seed(self.seed)
            .comparison(comparison)
            .run(limits)?;
        let Some(failure) = value.failure else {
            return Ok(stop.or((value.undecided > 0).then_some(Stop::TimeLimit)));
        };
        let Some(mut test) = Test::agreed(
            &format!("found for {}", program.line),
            failure.puzzles,
            &step,
        )?
        else {
            return Ok(Some(Stop::TimeLimit));
        };
        let stop = test.grade(&self.programs, &step)?.or(stop);
        if stop.is_some() && !test.is_failed_by(place) {
            test.fails
                .push((place, failure.report.disagreements().join("; ")));
        }
        let is_spare = |spare: &Test| {
            let failures = |program| {
                tests
                    .iter()
                    .chain([&test])
                    .filter(|other| other.is_failed_by(program))
                    .count()
            };
            spare
                .fails
                .iter()
                .all(|&(program, _)| failures(program) > 1)
        };
        if let Some(spare) = tests
            .iter()
            .rposition(is_spare)
            .filter(|_| tests.len() == Self::MOST_TESTS)
        {
            tests.remove(spare);
        }
        tests.extend((tests.len() < Self::MOST_TESTS).then_some(test));
        Ok(stop)
    }
}
