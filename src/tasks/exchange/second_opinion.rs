//! Tries to refute what the rules cannot verify: "there is none", and "there is none better".

use std::time::Duration;

use crate::base::budget::Limits;
use crate::base::error::{Error, counted};
use crate::light_up::Objective;
use crate::models::Engine;
use crate::puzzle::Puzzle;
use crate::solve::{Outcome, Solver};

const SHORT_TRY: Duration = Duration::from_secs(1);

/// Whatever the native engine finds in a short try has passed the rules, so it is a witness.
fn short_try(puzzle: &Puzzle, objective: Objective, limits: &Limits) -> Result<Outcome, Error> {
    let limits = limits.clone().time(Some(limits.time.map_or(SHORT_TRY, |time| time.min(SHORT_TRY))));
    Solver::new().engine(Engine::Native).objective(objective).limits(limits).solve(puzzle)
}

/// The flowers or the bulbs of an outcome's solution, and which.
fn size(outcome: &Outcome) -> Option<(usize, &'static str)> {
    let bulbs = || outcome.bulb_indexes().map(|bulbs| (bulbs.len(), "bulb"));
    outcome.flowers().map(|flowers| (flowers, "flower")).or_else(bulbs)
}

fn refuted(claim: &str, (count, noun): (usize, &str)) -> Error {
    Error::input(format!(
        "the file says that {claim}, but the native engine finds one with {}; \
         the solver stopped early, or the file answers another question",
        counted(count, noun)
    ))
}

/// Fails if there is a solution after all, with that many flowers if it is a garden's.
pub(super) fn test_infeasible(claim: &str, puzzle: &Puzzle, at_least: usize, limits: &Limits) -> Result<(), Error> {
    let witness = size(&short_try(puzzle, Objective::Any, limits)?).filter(|&(count, _)| count >= at_least);
    witness.map_or(Ok(()), |witness| Err(refuted(claim, witness)))
}

/// Fails if there is a better solution than theirs.
pub(super) fn test_optimum(
    theirs: &Outcome,
    puzzle: &Puzzle,
    objective: Objective,
    limits: &Limits,
) -> Result<(), Error> {
    let (Some((theirs, noun)), Some((ours, _))) = (size(theirs), size(&short_try(puzzle, objective, limits)?)) else {
        return Ok(());
    };
    if if objective == Objective::Fewest { ours < theirs } else { ours > theirs } {
        return Err(refuted(&format!("its solution with {} is optimal", counted(theirs, noun)), (ours, noun)));
    }
    Ok(())
}
