//! A result together with why the work stopped.

use serde::{Serialize, Serializer};

use super::error::Error;

/// Why work ended before it had finished.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// It ran out of time.
    #[error("the time limit was reached")]
    TimeLimit,
    /// Its [`Handle`](crate::Handle) was cancelled.
    #[error("interrupted")]
    Interrupted,
    /// It would have outgrown its memory.
    #[error("it would need more than about 2 GiB")]
    TooLarge,
    /// A solver said that it does not know.
    #[error("the solver gave up")]
    GaveUp,
    /// A solver crashed, or made no sense.
    #[error("the solver failed: {0}")]
    Failed(String),
    /// An answer broke this rule. Only in a comparison; anywhere else that is an [`Error`].
    #[error("{0}")]
    Invalid(String),
    /// A user's program or encoder crashed, or printed nonsense. Only in a comparison; anywhere else that is
    /// an [`Error`].
    #[error("{0}")]
    Malformed(String),
    /// Another solver's file does not settle the question, for this reason.
    #[error("{0}")]
    Inconclusive(String),
    /// An exact count would take far too long.
    #[error("an exact count is out of reach")]
    OutOfReach,
    /// An audit found a fault that exact arithmetic does not confirm.
    #[error(
        "the formula seems loose within a solver's tolerance, but exact arithmetic does not confirm it"
    )]
    Inexact,
    /// The program that checks a proof is not installed.
    #[error("there is no `veripb` command; `cargo install --locked veripb` installs it")]
    NoChecker,
    /// A proof refutes its formula, but nothing says which board that is about.
    #[error(
        "the proof refutes its formula, but without puzzle.txt that shows nothing about any board; prove it again"
    )]
    NoPuzzle,
}

/// As its message.
impl Serialize for Stop {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What a piece of work found. If it was stopped, the value is what it had found so far.
///
/// It serialises as the fields of its value, with a `reason` if it was stopped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[must_use]
pub struct Finding<T> {
    #[serde(flatten)]
    pub(crate) value: T,
    #[serde(rename = "reason", skip_serializing_if = "Option::is_none")]
    pub(crate) stop: Option<Stop>,
}

impl<T> Finding<T> {
    /// All that was found, whether or not the work finished.
    pub fn value(&self) -> &T {
        &self.value
    }

    /// As [`Finding::value`], by value.
    pub fn into_value(self) -> T {
        self.value
    }

    /// Why the work did not finish. `None` if it did.
    pub fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    /// The value of finished work.
    ///
    /// # Errors
    ///
    /// If the work was stopped.
    pub fn complete(self) -> Result<T, Stop> {
        self.stop.map_or(Ok(self.value), Err)
    }

    pub(crate) fn finished(value: T) -> Self {
        Self { value, stop: None }
    }

    /// Runs work that keeps what it has found in the slot that it is given.
    pub(crate) fn starting_with(
        mut value: T,
        work: impl FnOnce(&mut T) -> Result<(), Stop>,
    ) -> Self {
        let stop = work(&mut value).err();
        Self { value, stop }
    }

    pub(crate) fn of(work: impl FnOnce(&mut T) -> Result<(), Stop>) -> Self
    where
        T: Default,
    {
        Self::starting_with(T::default(), work)
    }

    pub(crate) fn stopped(stop: Stop) -> Self
    where
        T: Default,
    {
        Self::of(|_| Err(stop))
    }

    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Finding<U> {
        Finding {
            value: convert(self.value),
            stop: self.stop,
        }
    }

    /// Any other stop is an outcome, but a broken rule is a fault in `engine`, and a broken encoder
    /// is bad input.
    pub(crate) fn or_fault(self, engine: impl std::fmt::Display) -> Result<Self, Error> {
        match &self.stop {
            Some(Stop::Invalid(broken_rule)) => Err(Error::broken_rule(engine, broken_rule)),
            Some(Stop::Malformed(cause)) => Err(Error::input(cause)),
            _ => Ok(self),
        }
    }
}

/// The state of an optimisation. Once that has finished, `best` is optimal, and `None` means that
/// there is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Incumbent<T> {
    pub best: Option<T>,
    /// A proven bound on the solutions that a stopped search had not dealt with, if it has one.
    pub bound: Option<usize>,
}

impl<T> Incumbent<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Incumbent<U> {
        Incumbent {
            best: self.best.map(convert),
            bound: self.bound,
        }
    }
}

impl<T> From<Option<T>> for Incumbent<T> {
    fn from(best: Option<T>) -> Self {
        Self { best, bound: None }
    }
}

impl<T> Default for Incumbent<T> {
    fn default() -> Self {
        None.into()
    }
}

/// Runs other people's code, whose panic is its own failure and no fault of ours.
pub(crate) fn caught<T>(work: impl FnOnce() -> Result<T, Stop>) -> Result<T, Stop> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Stop::Failed("it panicked".to_owned())))
}
