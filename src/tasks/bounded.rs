//! Keeps a deadline for work with steps that cannot be polled, such as another crate's.

use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::finding::Stop;
use crate::base::platform::{self, Lost};

/// Either way in which work can end without its result.
#[derive(Debug, thiserror::Error)]
pub(super) enum Halt {
    #[error(transparent)]
    Stopped(#[from] Stop),
    #[error(transparent)]
    Error(#[from] Error),
}

/// Sets a stop, which is an outcome, apart from an error.
pub(super) fn settle<T>(result: Result<T, Halt>) -> Result<Result<T, Stop>, Error> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(Halt::Stopped(stop)) => Ok(Err(stop)),
        Err(Halt::Error(error)) => Err(error),
    }
}

/// Waits for `work` only while the budget lasts. Work that is left behind ends at its next poll, so
/// it must touch no file.
pub(super) fn within<T: Send + 'static>(
    budget: &Budget,
    work: impl FnOnce(&Budget) -> Result<T, Halt> + Send + 'static,
) -> Result<T, Halt> {
    let its_budget = budget.clone();
    platform::supervise(move || work(&its_budget), || budget.check_clock().is_ok()).unwrap_or_else(
        |lost| {
            Err(match lost {
                Lost::Abandoned => budget.check_clock().err().unwrap_or(Stop::TimeLimit).into(),
                Lost::NotStarted(error) => Stop::Failed(error.to_string()).into(),
                Lost::Panicked => {
                    Error::fault("an encoder, a solver or the proof checker panicked").into()
                }
            })
        },
    )
}
