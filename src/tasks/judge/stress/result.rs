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
    /// Those on which every contender, and every audit, finished.
    pub decided: u64,
    /// The others.
    pub undecided: u64,
    /// For a garden's models, the placements whose credit was set against their flowers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placements: Option<u64>,
    /// The cells of the largest puzzle that was decided.
    pub most_cells: usize,
    /// `Disagree` if a case failed. `Agree` only if there were cases, and each was decided; or for
    /// a garden's formulation, most.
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
            decided: self.decided,
            undecided: self.undecided,
            placements: self.placements,
            most_cells: self.most_cells,
            verdict: self.verdict,
            failures: self.failures.into_iter().map(extend).collect(),
            passed: self.passed,
        }
    }
}
