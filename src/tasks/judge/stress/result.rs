//! What a stress test finds.

use serde::Serialize;

use super::failure::Failure;
use crate::process::program::Program;
use crate::puzzle::PuzzleKind;
use crate::tasks::compare::Verdict;

/// What a [`Stress`](super::Stress) test finds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StressResult<F = Failure> {
    /// The puzzle that was tested.
    pub puzzle: PuzzleKind,
    /// The seed of the cases.
    pub seed: u64,
    /// The cases that were run, up to any failure. With `keep_going`, the most that one program
    /// got.
    pub cases: u64,
    /// Those on which a contender did not finish.
    pub undecided: u64,
    /// `Disagree` if a case failed. `Agree` only if there were cases, and each was decided.
    pub verdict: Verdict,
    /// The first case that failed, or with `keep_going` one for each program that failed, in their
    /// order.
    pub failures: Vec<F>,
    /// With `keep_going`, the programs that failed no case. A stopped test has none.
    #[serde(skip)]
    pub passed: Vec<Program>,
}

impl StressResult {
    /// The same result with more said about each failure, such as where it was saved.
    pub fn map_failures<F>(self, extend: impl FnMut(Failure) -> F) -> StressResult<F> {
        StressResult {
            puzzle: self.puzzle,
            seed: self.seed,
            cases: self.cases,
            undecided: self.undecided,
            verdict: self.verdict,
            failures: self.failures.into_iter().map(extend).collect(),
            passed: self.passed,
        }
    }
}
