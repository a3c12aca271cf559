//! Gives the native engine a short try at what the rules cannot replay: "there is none", "there is
//! none better" and "there are no more". Whatever it finds has passed the rules, so it is a witness
//! against such a claim.

use std::time::Duration;

use itertools::Itertools;
use num_bigint::BigUint;

use super::attempt::{Attempt, Problem};
use super::count::Count;
use super::method::Method;
use super::outcome::Outcome;
use super::workspace::Workspace;
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::finding::Stop;
use crate::base::grid::Cell;
use crate::base::system::platform::Instant;
use crate::base::text::counted;
use crate::light_up::{Instance, Marks, Objective};
use crate::models::Engine;
use crate::puzzle::{Puzzle, Status};

const SHORT_TRY: Duration = Duration::from_secs(1);
/// A message names at most this many cells of a witness.
const CELLS_NAMED: usize = 64;

pub(crate) enum Opinion {
    /// The native engine finished, and says the same.
    Confirmed,
    /// It did not finish, and found nothing against the claim.
    Unsettled,
    /// The claim and the witness against it, in words that follow "it says".
    Refuted(String),
}

impl Opinion {
    fn refuted(claim: &str, ours: &Outcome) -> Self {
        let witness = witness(ours);
        Self::Refuted(format!(
            "that {claim}, but the native engine finds one with {witness}"
        ))
    }

    fn unrefuted(has_finished: bool) -> Self {
        if has_finished {
            Self::Confirmed
        } else {
            Self::Unsettled
        }
    }
}

/// On the claim of an outcome: that there is no solution, that its own is optimal, or that its
/// bound holds.
pub(crate) fn on_outcome(
    theirs: &Outcome,
    puzzle: &Puzzle,
    marks: &Marks,
    limits: &Limits,
) -> Result<Opinion, Error> {
    match (theirs.status, theirs.bound) {
        (Status::Unsolvable, _) => on_infeasible("there is no solution", 0, puzzle, marks, limits),
        (Status::Unknown, Some(bound)) => {
            let claim = format!("no placement grows more than {}", counted(bound, "flower"));
            on_infeasible(&claim, bound + 1, puzzle, marks, limits)
        }
        _ => {
            let ours = solve(puzzle, marks, theirs.objective, limits)?;
            if ours.merit() > theirs.merit() {
                let claim = format!("its solution with {} is optimal", value(theirs));
                return Ok(Opinion::refuted(&claim, &ours));
            }
            Ok(Opinion::unrefuted(!ours.has_given_up()))
        }
    }
}

/// On the claim that a board has no solution, or that no placement of a garden grows this many
/// flowers.
pub(crate) fn on_infeasible(
    claim: &str,
    flowers: usize,
    puzzle: &Puzzle,
    marks: &Marks,
    limits: &Limits,
) -> Result<Opinion, Error> {
    let ours = solve(puzzle, marks, Objective::Any, limits)?;
    if ours.bulb_indexes().is_some() || ours.flowers() >= Some(flowers) {
        return Ok(Opinion::refuted(claim, &ours));
    }
    Ok(Opinion::unrefuted(!ours.has_given_up()))
}

/// On an exact count. Its solutions have been replayed, so it can only be too low.
pub(super) fn on_count(
    theirs: &Count,
    instance: Instance,
    limits: &Limits,
) -> Result<Opinion, Error> {
    let one_more = theirs.to_u64().and_then(|found| found.checked_add(1));
    let ours = count(instance, one_more, limits)?;
    if ours.found() > theirs.found() {
        let claim =
            format!("that the count is {theirs}, but the native engine finds more solutions");
        return Ok(Opinion::Refuted(claim));
    }
    Ok(Opinion::unrefuted(ours.is_exact()))
}

/// The board's count, if the short try finds it and it is not theirs.
pub(super) fn true_count(
    theirs: &Count,
    instance: Instance,
    limits: &Limits,
) -> Result<Option<BigUint>, Error> {
    let ours = count(instance, None, limits)?;
    let differs = ours.is_exact() && ours != *theirs;
    Ok(differs.then(|| ours.found().clone()))
}

fn solve(
    puzzle: &Puzzle,
    marks: &Marks,
    objective: Objective,
    limits: &Limits,
) -> Result<Outcome, Error> {
    let problem = Problem {
        puzzle,
        marks,
        objective,
    };
    let ours = short_try(limits, |attempt| {
        attempt.solve(problem, &mut Workspace::new())
    })?;
    match ours.stop() {
        Some(Stop::Invalid(rule)) => Err(Error::broken_rule(Engine::Native, rule)),
        _ => Ok(ours),
    }
}

fn count(instance: Instance, limit: Option<u64>, limits: &Limits) -> Result<Count, Error> {
    let ours = short_try(limits, |attempt| {
        attempt.count(instance, limit, &mut Workspace::new())
    })?;
    Ok(ours.or_fault(Engine::Native)?.value)
}

fn short_try<T>(limits: &Limits, work: impl FnOnce(Attempt) -> T) -> T {
    let time = limits.time.unwrap_or(SHORT_TRY).min(SHORT_TRY);
    let start = Instant::now();
    work(Attempt {
        method: Method::NATIVE,
        start,
        budget: &limits.clone().time(Some(time)).since(start),
        threads: limits.threads,
    })
}

fn value(outcome: &Outcome) -> String {
    match outcome.flowers() {
        Some(flowers) => counted(flowers, "flower"),
        None => counted(outcome.bulb_indexes().map_or(0, <[usize]>::len), "bulb"),
    }
}

/// Such as `2 bulbs (r1c1, r2c2)`.
fn witness(outcome: &Outcome) -> String {
    let cells = match outcome.green().zip(outcome.red()) {
        Some((green, red)) => format!("green at {}; red at {}", named(&green), named(&red)),
        None => named(&outcome.bulbs().unwrap_or_default()),
    };
    format!("{} ({cells})", value(outcome))
}

fn named(cells: &[Cell]) -> String {
    let mut names = cells.iter().take(CELLS_NAMED).join(", ");
    if cells.len() > CELLS_NAMED {
        names += " and more, which `--engine native` shows";
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::handle::Handle;

    #[test]
    fn a_try_that_is_stopped_settles_nothing() {
        let puzzle: Puzzle = crate::light_up::families::pigeonhole(40).into();
        let opinion = |limits| {
            on_infeasible("there is no solution", 0, &puzzle, Marks::NONE, &limits).unwrap()
        };
        let handle = Handle::new();
        handle.cancel();
        assert!(matches!(
            opinion(Limits::new().handle(handle)),
            Opinion::Unsettled
        ));
        assert!(matches!(opinion(Limits::new()), Opinion::Confirmed));
    }
}
