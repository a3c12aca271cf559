//! Keeps a deadline for work with steps that cannot be polled, such as another crate's.

use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::finding::Stop;
use crate::base::system::platform::{self, Lost};

/// Either way in which work can end without its result.
#[derive(Debug, thiserror::Error)]
pub(super) enum Halt {
    #[error(transparent)]
    Stopped(#[from] Stop),
    #[error(transparent)]
    Error(#[from] Error),
}

impl Halt {
    /// A stop is an outcome of the task, and an error is passed on.
    pub fn into_stop(self) -> Result<Stop, Error> {
        match self {
            Self::Stopped(stop) => Ok(stop),
            Self::Error(error) => Err(error),
        }
    }
}

/// Waits for `work` only while the budget lasts. Work that is left behind ends at its next poll, so
/// it must touch no file.
pub(super) fn within<T: Send + 'static>(
    budget: &Budget,
    work: impl FnOnce(&Budget) -> Result<T, Halt> + Send + 'static,
) -> Result<T, Halt> {
    let its_budget = budget.clone();
    let keep_waiting = || budget.check_clock().is_ok();
    let halt = match platform::supervise(move || work(&its_budget), keep_waiting) {
        Ok(result) => return result,
        Err(Lost::Abandoned) => budget.check_clock().err().unwrap_or(Stop::TimeLimit).into(),
        Err(Lost::NotStarted(error)) => Stop::Failed(error.to_string()).into(),
        Err(Lost::Panicked) => {
            Error::fault("an encoder, a solver or the proof checker panicked").into()
        }
    };
    Err(halt)
}
