//! The listing of a suite.

use serde::Serialize;

use super::test::Test;
use crate::puzzle::PuzzleKind;

/// What a [`Suite`](super::Suite) makes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SuiteResult<T = Test> {
    /// The puzzle that it tests.
    pub puzzle: PuzzleKind,
    /// The seed of the tests.
    pub seed: u64,
    /// If not, the work was stopped: tests may be missing, and a program may not have run on all.
    pub complete: bool,
    /// The tests, with the small ones first and those that were added for a program last.
    pub tests: Vec<T>,
    /// How each program fared, in the order in which they were added.
    pub programs: Vec<Scorecard>,
}

/// How one program fared on a suite.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scorecard {
    /// The program's short name, or else its command.
    pub program: String,
    /// The names of the tests that it fails.
    pub fails: Vec<String>,
}

impl SuiteResult {
    /// The same result with more said about each test, such as where it was saved.
    pub fn map_tests<T>(self, extend: impl FnMut(Test) -> T) -> SuiteResult<T> {
        SuiteResult {
            puzzle: self.puzzle,
            seed: self.seed,
            complete: self.complete,
            tests: self.tests.into_iter().map(extend).collect(),
            programs: self.programs,
        }
    }
}
