//! A function that stands in for a program, so that no process has to start.

use std::fmt;
use std::sync::Arc;

use super::run::{Abort, Finished};
use crate::base::budget::Budget;
use crate::base::finding::Stop;

/// The work of a [`Program::function`](crate::Program::function).
pub trait Function: Send + Sync {
    /// Gives what a program would print for this input, or `None` if it was interrupted.
    fn call(&self, input: &str) -> Option<String>;

    /// Hears why an output could not be read. The task treats that as it treats a program's.
    fn hear_refusal(&self, _cause: &str) {}
}

#[derive(Clone)]
pub(super) struct StandIn {
    pub function: Arc<dyn Function>,
    pub hears_refusals: bool,
}

impl StandIn {
    /// A function cannot be killed, so the clock is read only when it has returned.
    pub fn run(&self, input: &[u8], budget: &Budget) -> Result<Finished, Abort> {
        let output = self.function.call(&String::from_utf8_lossy(input));
        budget.check_clock()?;
        Ok(Finished {
            output: output.ok_or(Stop::Interrupted)?.into_bytes(),
            ..Finished::default()
        })
    }
}

impl fmt::Debug for StandIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StandIn").finish_non_exhaustive()
    }
}
