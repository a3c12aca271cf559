//! What a contest says of a program.

use serde::Serialize;

use crate::tasks::compare::{Mishap, Transcript};

/// The verdict on a contestant's program, on one test or on all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum ContestVerdict {
    /// Its answers are right, and within the limits.
    Accepted,
    /// An answer is wrong, missing or endless.
    WrongAnswer,
    /// It used too much CPU time, or slept for too long.
    TimeLimit,
    /// It used too much memory.
    MemoryLimit,
    /// It crashed, or ended with a code other than 0.
    RuntimeError,
    /// Its source was refused.
    CompileError,
    /// The judging was stopped before any fault showed.
    Unknown,
}

impl ContestVerdict {
    /// The verdict on a run that has failed.
    pub(super) fn against(run: Option<&Transcript>) -> Self {
        match run.and_then(|run| run.mishap) {
            Some(Mishap::Late) => Self::TimeLimit,
            Some(Mishap::OutOfMemory) => Self::MemoryLimit,
            Some(Mishap::Crashed) => Self::RuntimeError,
            None => Self::WrongAnswer,
        }
    }

    /// Whether each further run would cost the whole of a limit again.
    pub(super) fn is_costly(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }
}
