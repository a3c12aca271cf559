//! Gives the native engine a short try at what the rules cannot replay: "there is none", "there is
//! none better" and "there are no more". Whatever it finds has passed the rules, so it is a witness
//! against such a claim.

use std::time::Duration;

use itertools::Itertools;

use super::{Census, Outcome, Solver, Workspace};
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::grid::Cell;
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
    fn of(claim: &str, ours: &Outcome, is_refuted: bool) -> Self {
        if is_refuted {
            Self::Refuted(format!(
                "that {claim}, but the native engine finds one with {}",
                witness(ours)
            ))
        } else if ours.status == Status::Unknown {
            Self::Unsettled
        } else {
            Self::Confirmed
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
            let merit = |outcome: &Outcome| {
                outcome
                    .answer
                    .as_ref()
                    .map(|solution| solution.merit(theirs.objective))
            };
            let claim = format!("its solution with {} is optimal", value(theirs));
            Ok(Opinion::of(&claim, &ours, merit(&ours) > merit(theirs)))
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
    let is_refuted = ours.bulb_indexes().is_some() || ours.flowers() >= Some(flowers);
    Ok(Opinion::of(claim, &ours, is_refuted))
}

/// What the native engine counts in a short try.
pub(super) fn count(
    instance: Instance,
    limit: Option<u64>,
    limits: &Limits,
) -> Result<Census, Error> {
    Ok(short_try(limits)
        .count_marked(instance, limit, &mut Workspace::new())?
        .value)
}

fn solve(
    puzzle: &Puzzle,
    marks: &Marks,
    objective: Objective,
    limits: &Limits,
) -> Result<Outcome, Error> {
    short_try(limits)
        .objective(objective)
        .solve_marked(puzzle, marks, &mut Workspace::new())
}

fn short_try(limits: &Limits) -> Solver {
    let time = limits.time.unwrap_or(SHORT_TRY).min(SHORT_TRY);
    Solver::new()
        .engine(Engine::Native)
        .limits(limits.clone().time(Some(time)))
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
    let names = cells.iter().take(CELLS_NAMED).join(", ");
    if cells.len() > CELLS_NAMED {
        format!("{names} and more, which `--engine native` shows")
    } else {
        names
    }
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
