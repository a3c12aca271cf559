//! The user's own solvers.

use crate::base::error::Error;
use crate::base::finding::Stop;
use crate::base::text::quoted;
use crate::process::program::{Abort, Finished, Program};

use crate::base::budget::Budget;

/// An outside solver may write this much, with all its chatter.
const MAX_OUTPUT_BYTES: usize = 256 << 20;

/// The programs that take the place of the built-in solvers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outside {
    pub sat: Option<Program>,
    pub ilp: Option<Program>,
}

impl Outside {
    pub const NONE: &'static Self = &Self {
        sat: None,
        ilp: None,
    };

    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.sat.iter().chain(&self.ilp)
    }

    pub fn require_started(&self) -> Result<(), Error> {
        self.programs().try_for_each(Program::require_started)
    }
}

/// Runs a solver that finds its formula in a file.
pub(super) fn run(program: &Program, budget: &Budget) -> Result<Finished, Stop> {
    let run = program.run(Vec::new(), MAX_OUTPUT_BYTES, budget);
    run.map_err(|abort| match abort {
        Abort::Stopped(stop) => stop,
        abort => failure(program, &abort.to_string()),
    })
}

pub(super) fn failure(program: &Program, cause: &str) -> Stop {
    Stop::Failed(format!("{}: {cause}", quoted(program.command())))
}
