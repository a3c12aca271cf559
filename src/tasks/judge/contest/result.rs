//! What the judge says of one program.

use serde::Serialize;

use crate::tasks::judge::stress::Failure;
use crate::tasks::judge::verdict::ContestVerdict;

/// What a [`Judge`](super::Judge) says of one program.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct JudgeResult<F = Failure> {
    /// The program, as it was given.
    pub program: String,
    /// That of the first test that it fails, or else of the stress test.
    pub verdict: ContestVerdict,
    /// Why it is not accepted. For a compile error, the compiler's words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The tests in their order, up to the first on which it passes the limit of time or memory.
    pub tests: Vec<TestResult>,
    /// The cases of the stress test, which only a program that passes every test gets.
    pub stress_cases: u64,
    /// The smallest failing case that was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<F>,
}

/// How a program fared on one test.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TestResult {
    /// The test's name.
    pub name: String,
    /// The verdict on this test alone.
    pub verdict: ContestVerdict,
    /// What went wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The processor time that it used.
    pub cpu_seconds: f64,
    /// Its highest resident size, in units of 2^20 bytes.
    pub peak_mb: f64,
}

impl JudgeResult {
    /// The same result with more said about its failure, such as where it was saved.
    pub fn map_failure<F>(self, extend: impl FnOnce(Failure) -> F) -> JudgeResult<F> {
        JudgeResult {
            program: self.program,
            verdict: self.verdict,
            reason: self.reason,
            tests: self.tests,
            stress_cases: self.stress_cases,
            failure: self.failure.map(extend),
        }
    }
}
