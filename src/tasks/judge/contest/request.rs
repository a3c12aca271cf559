//! The request for a verdict, and the way to it: build, test, and stress.

use std::sync::OnceLock;
use std::time::Duration;

use super::result::{JudgeResult, TestResult};
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::Stop;
use crate::base::system::queue::Queue;
use crate::models::Engine;
use crate::process::program::{Program, USUAL_MEMORY_MB, Unbuilt};
use crate::puzzle::PuzzleKind;
use crate::tasks::compare::Comparison;
use crate::tasks::judge::stress::Stress;
use crate::tasks::judge::suite::{Suite, Test};
use crate::tasks::judge::verdict::ContestVerdict;

/// Enough to reach all but the largest sizes, which the tests have.
const STRESS_CASES: u64 = 200;

/// Builds a contestant's program, runs it on tests, and gives a verdict. It is no sandbox: the
/// program can do all that its user can.
///
/// By default the tests are those of a [`Suite`], and the limits are 2 seconds of CPU time and 512 MB.
#[derive(Clone, Debug)]
pub struct Judge {
    puzzle: PuzzleKind,
    seed: u64,
    memory_mb: u64,
    limits: Limits,
    /// Made for the first program that compiles, unless they were given.
    tests: OnceLock<Vec<Test>>,
}

impl Judge {
    /// The time limit that a judge has unless it is given another.
    pub const TIME_LIMIT: Duration = Duration::from_secs(2);

    /// A judge for this puzzle.
    pub fn new(puzzle: PuzzleKind) -> Self {
        Self {
            puzzle,
            seed: 1,
            memory_mb: USUAL_MEMORY_MB,
            limits: Limits::new().time(Some(Self::TIME_LIMIT)),
            tests: OnceLock::new(),
        }
    }

    /// The seed of the suite and of the stress test.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Limits a program's resident size, and lets its stack grow as far. An MB is 2^20 bytes.
    #[must_use]
    pub fn memory_limit(self, memory_mb: u64) -> Self {
        Self { memory_mb, ..self }
    }

    /// The time is a program's CPU time on each test. The threads share the tests.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Uses these tests in place of a suite's; see [`Test::read`].
    #[must_use]
    pub fn tests(self, tests: Vec<Test>) -> Self {
        Self {
            tests: tests.into(),
            ..self
        }
    }

    /// Judges one program, which may be a [source file](Program::source_file).
    ///
    /// # Errors
    ///
    /// If the program or its compiler cannot start.
    pub fn run(&self, program: &Program) -> Result<JudgeResult, Error> {
        let mut result = JudgeResult {
            program: program.name().to_owned(),
            verdict: ContestVerdict::Unknown,
            reason: Some(Stop::Interrupted.to_string()),
            tests: Vec::new(),
            stress_cases: 0,
            failure: None,
        };
        let mut program = program.clone();
        program.memory_mb = Some(self.memory_mb);
        match program.build(&self.limits) {
            Ok(built) => self.judge(&built, &mut result)?,
            Err(Unbuilt::Refused(words)) => {
                result.verdict = ContestVerdict::CompileError;
                result.reason = Some(words);
            }
            Err(Unbuilt::Stopped(_)) => {}
            Err(Unbuilt::Error(error)) => return Err(error),
        }
        Ok(result)
    }

    fn judge(&self, program: &Program, result: &mut JudgeResult) -> Result<(), Error> {
        program.require_found()?;
        let Some(tests) = self.made_tests()? else {
            return Ok(());
        };
        result.tests = self.run_tests(program, tests)?;
        let failed = || {
            tests
                .iter()
                .zip(&result.tests)
                .filter(|(_, run)| run.verdict != ContestVerdict::Accepted)
        };
        let comparison = Comparison::new()
            .engines([Engine::Native])
            .program(program.clone());
        let stress = Stress::new(self.puzzle)
            .seed(self.seed)
            .comparison(comparison)
            .limits(self.limits.clone());

        if let Some((_, first)) = failed().next() {
            let verdict = first.verdict;
            let reason = first
                .reason
                .as_ref()
                .map(|reason| format!("on test {}, {reason}", first.name));
            let alike = (1..)
                .zip(tests)
                .zip(&result.tests)
                .filter(|(_, run)| run.verdict == verdict);
            if let Some(((number, smallest), _)) =
                alike.min_by_key(|((_, test), _)| test.input.len())
            {
                result.failure =
                    stress.failure_on(number, &smallest.puzzles, !verdict.is_costly())?;
            }
            result.verdict = verdict;
            result.reason = reason;
        } else if result.tests.len() == tests.len() {
            let mut stressed = stress.cases(STRESS_CASES).run()?;
            result.stress_cases = stressed.value.cases;
            if let Some(failure) = stressed.value.failures.pop() {
                result.verdict = failure.verdict;
                result.reason = failure.report.disagreements().first().cloned();
                result.failure = Some(failure);
            } else if stressed.stop.is_none() {
                result.verdict = ContestVerdict::Accepted;
                result.reason = None;
            }
        }
        Ok(())
    }

    /// `None` if the making was interrupted. The engines are not held to the program's time.
    fn made_tests(&self) -> Result<Option<&[Test]>, Error> {
        if self.tests.get().is_none() {
            let limits = self.limits.clone().time(None);
            let suite = Suite::new(self.puzzle)
                .seed(self.seed)
                .limits(limits)
                .run()?;
            if let Ok(suite) = suite.complete() {
                self.tests.get_or_init(|| suite.tests);
            }
        }
        Ok(self.tests.get().map(Vec::as_slice))
    }

    /// The results up to the first that is costly, or was interrupted.
    fn run_tests(&self, program: &Program, tests: &[Test]) -> Result<Vec<TestResult>, Error> {
        let budget = self.limits.clone().time(None).start();
        budget.begin_stage("testing");
        let limits = self.limits.for_a_step();
        let queue = Queue::new(tests.len() as u64);
        let run_test = |index: u64| {
            let run = tests[index as usize].try_on(program, &limits);
            if !matches!(&run, Ok(Some(run)) if !run.verdict.is_costly()) {
                queue.close_at(index + 1);
            }
            budget.report_progress(index as f64 / tests.len() as f64);
            (index, run)
        };
        let shares = queue.share_out(self.limits.threads, &budget, || {
            queue.jobs().map(run_test).collect::<Vec<_>>()
        });
        let mut runs: Vec<_> = shares.into_iter().flatten().collect();
        runs.retain(|&(index, _)| queue.is_wanted(index));
        runs.sort_by_key(|&(index, _)| index);

        let mut results = Vec::new();
        for ((_, run), test) in runs.into_iter().zip(tests) {
            results.extend(run?.map(|run| TestResult {
                name: test.name.clone(),
                verdict: run.verdict,
                reason: run.reason,
                cpu_seconds: run.transcript.cpu_time.as_secs_f64(),
                peak_mb: run.transcript.peak_memory as f64 / f64::from(1 << 20),
            }));
        }
        Ok(results)
    }
}
