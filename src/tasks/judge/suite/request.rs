//! The request for a suite, and its run.
//!
//! A test depends only on the seed and its recipe, so the suite is the same for any number of
//! threads.

use super::recipe::{Draw, Input, Recipe};
use super::result::{Scorecard, SuiteResult};
use super::test::{Fault, Test};
use super::{boards, gardens};
use crate::base::budget::{Budget, Limits};
use crate::base::error::Error;
use crate::base::finding::{Finding, Stop};
use crate::base::random::seeded;
use crate::base::system::queue::Queue;
use crate::models::Engine;
use crate::process::program::Program;
use crate::puzzle::{Puzzle, PuzzleKind};
use crate::tasks::compare::Comparison;
use crate::tasks::judge::stress::Stress;

/// A suite never has more tests than this.
pub(super) const MOST_TESTS: usize = 40;

/// Makes tests that are legal for the judge: the smallest, the largest, the slowest for plain
/// solutions, and many that catch common mistakes. The native and the SAT engine, or one and the
/// brute force, agree on each answer.
///
/// ```
/// use bulbs::{PuzzleKind, Suite};
///
/// let suite = Suite::new(PuzzleKind::LightUp).run()?.into_value();
/// assert_eq!(suite.tests[0].input, b"1\n1\n-2\n");
/// assert_eq!(suite.tests[0].answer, b"1\n");
/// # Ok::<(), bulbs::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Suite {
    puzzle: PuzzleKind,
    seed: u64,
    programs: Vec<Program>,
    limits: Limits,
}

impl Suite {
    /// A suite for this puzzle, from seed 1.
    pub fn new(puzzle: PuzzleKind) -> Self {
        Self {
            puzzle,
            seed: 1,
            programs: Vec::new(),
            limits: Limits::new(),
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

    /// The threads share the tests. The time limit is for each engine on each puzzle, and for each
    /// program on each test.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Every name that a test may get, in order: `01` to `40`.
    pub fn test_names() -> impl Iterator<Item = String> {
        (1..=MOST_TESTS).map(|number| format!("{number:02}"))
    }

    /// Makes at most 40 tests.
    ///
    /// # Errors
    ///
    /// If a program cannot start, or if the engines disagree.
    pub fn run(&self) -> Result<Finding<SuiteResult>, Error> {
        for program in &self.programs {
            program.require_found()?;
        }
        let mut made = match self.puzzle {
            PuzzleKind::LightUp => self.follow_all(boards::RECIPES),
            PuzzleKind::Garden => self.follow_all(gardens::RECIPES),
        }?;
        for place in 0..self.programs.len() {
            let is_caught = made.value.iter().any(|test| test.is_failed_by(place));
            if is_caught || self.limits.is_cancelled() {
                continue;
            }
            let found = self.test_against(place)?;
            made.stop = found.stop.or(made.stop);
            if let Some(test) = found.value {
                make_room_and_add(&mut made.value, test);
            }
        }
        if self.limits.is_cancelled() {
            made.stop = Some(Stop::Interrupted);
        }
        Ok(self.listing(made))
    }

    fn follow_all(&self, recipes: &[Recipe<impl Input>]) -> Result<Finding<Vec<Test>>, Error> {
        let budget = self.limits.clone().time(None).start();
        budget.begin_stage("making tests");
        let queue = Queue::new(recipes.len() as u64);
        let shares = queue.share_out(self.limits.threads, &budget, || {
            let follow = |index| (index, self.follow(recipes, index as usize, &budget));
            queue.jobs().map(follow).collect::<Vec<_>>()
        });
        let mut made: Vec<_> = shares.into_iter().flatten().collect();
        made.sort_by_key(|&(index, _)| index);

        let mut all = Finding::finished(Vec::new());
        for (_, test) in made {
            let test = test?;
            all.value.extend(test.value);
            all.stop = all.stop.or(test.stop);
        }
        Ok(all)
    }

    fn follow(
        &self,
        recipes: &[Recipe<impl Input>],
        index: usize,
        budget: &Budget,
    ) -> Result<Finding<Option<Test>>, Error> {
        let (about, make) = recipes[index];
        let mut draw = Draw {
            rng: seeded(self.seed, index as u64),
            budget: self.limits.for_a_step().time(None).start(),
        };
        let puzzles = match budget.check().and_then(|()| make(&mut draw)) {
            Ok(input) => input.into_puzzles(),
            Err(stop) => return Ok(Finding::stopped(stop)),
        };
        let test = self.graded_test(about, puzzles)?;
        budget.report_progress(index as f64 / recipes.len() as f64);
        Ok(test)
    }

    /// The test of these puzzles, once the programs have run on it. There is none if time ran out
    /// before its answer was agreed.
    fn graded_test(
        &self,
        about: &str,
        puzzles: Vec<Puzzle>,
    ) -> Result<Finding<Option<Test>>, Error> {
        let limits = self.limits.for_a_step();
        let Some(test) = Test::agreed(about, puzzles, &limits)? else {
            return Ok(Finding::stopped(Stop::TimeLimit));
        };
        Ok(test.graded(&self.programs, &limits)?.map(Some))
    }

    /// Has a stress test look for a case that fails the program at this place.
    fn test_against(&self, place: usize) -> Result<Finding<Option<Test>>, Error> {
        let program = &self.programs[place];
        let comparison = Comparison::new()
            .engines([Engine::Native])
            .program(program.clone());
        let mut stressed = Stress::new(self.puzzle)
            .seed(self.seed)
            .comparison(comparison)
            .limits(self.limits.clone())
            .run()?;
        let Some(failure) = stressed.value.failures.pop() else {
            let ran_out_of_time = (stressed.value.undecided > 0).then_some(Stop::TimeLimit);
            let stop = stressed.stop.or(ran_out_of_time);
            return Ok(Finding { value: None, stop });
        };
        let about = format!("found for {}", program.line);
        let mut found = self.graded_test(&about, failure.puzzles)?;
        found.stop = found.stop.or(stressed.stop);
        // If the grading was cut short, what the stress test saw stands.
        if let Some(test) = &mut found.value
            && found.stop.is_some()
            && !test.is_failed_by(place)
        {
            let reason = failure.report.disagreements().join("; ");
            test.fails
                .push(Fault::new(place, program, failure.verdict, reason));
        }
        Ok(found)
    }

    /// Names the tests, and says which of them each program fails.
    fn listing(&self, made: Finding<Vec<Test>>) -> Finding<SuiteResult> {
        let mut tests = made.value;
        for (test, name) in tests.iter_mut().zip(Self::test_names()) {
            test.name = name;
        }
        let mut programs = Vec::new();
        for (place, program) in self.programs.iter().enumerate() {
            let failed = tests.iter().filter(|test| test.is_failed_by(place));
            programs.push(Scorecard {
                program: program.label.clone(),
                fails: failed.map(|test| test.name.clone()).collect(),
            });
        }
        Finding {
            value: SuiteResult {
                puzzle: self.puzzle,
                seed: self.seed,
                complete: made.stop.is_none(),
                tests,
                programs,
            },
            stop: made.stop,
        }
    }
}

/// In a full suite, the new test takes the place of the last that is not the only one to catch some
/// program. Without such a place, it is dropped.
fn make_room_and_add(tests: &mut Vec<Test>, new: Test) {
    if tests.len() == MOST_TESTS {
        let is_caught_twice = |fault: &Fault| {
            let all = tests.iter().chain([&new]);
            all.filter(|test| test.is_failed_by(fault.place)).count() > 1
        };
        let is_spare = |test: &Test| test.fails.iter().all(is_caught_twice);
        let Some(spare) = tests.iter().rposition(is_spare) else {
            return;
        };
        tests.remove(spare);
    }
    tests.push(new);
}
