//! Chooses between the native engine's search and its tables, for the counts and optima of a board.
//!
//! The search starts at once, but must visit every solution to count it. The tables take time to
//! set up and may be out of reach, but do not mind how many solutions there are. So the search goes
//! first, briefly; then the tables; and if they give up, the search again.

use num_bigint::BigUint;

use super::workspace::Workspace;
use crate::base::budget::Budget;
use crate::base::finding::{Finding, Stop};
use crate::light_up::{Instance, Objective, native::decompose};

/// The search lists this many solutions before the tables are worth setting up.
const FEW: u64 = 256;
/// Up to this limit it lists them all, which costs less than to risk starting again.
const ALWAYS_LISTED: u64 = 4 * FEW;
/// Listing a solution and replaying it costs about this many entries of a table, for each cell.
const ENTRIES_PER_LISTED_CELL: f64 = 0.5;
/// The polls that the search for an optimum gets before the tables have their turn.
const HEAD_START: u64 = 10;
/// The polls that the search gets after the tables have given up on a count without a limit.
const LAST_TRY: u64 = 500;

/// A best solution, if there is any. If it is stopped, the best that is known.
pub(super) fn solve(
    workspace: &mut Workspace,
    instance: Instance,
    objective: Objective,
    budget: &Budget,
) -> Finding<Option<Vec<usize>>> {
    let search = &mut workspace.native;
    if objective == Objective::Any {
        return search.solve(instance, objective, budget);
    }
    let early = search.solve(instance, objective, &budget.within(HEAD_START));
    if early.stop.is_none() {
        return early;
    }
    let by_tables = budget
        .check()
        .and_then(|()| decompose::optimum(instance, objective, budget));
    match by_tables {
        Ok(best) => Finding::finished(best),
        Err(Stop::TooLarge) => {
            let late = search.solve(instance, objective, budget);
            // A search that starts again and is stopped may not have caught up.
            let known = |best: Option<Vec<usize>>| best.into_iter().chain(early.value);
            late.map(|best| match objective {
                Objective::Fewest => known(best).min_by_key(Vec::len),
                _ => known(best).rev().max_by_key(Vec::len),
            })
        }
        Err(stop) => Finding {
            value: early.value,
            stop: Some(stop),
        },
    }
}

/// The number of solutions, or at least `limit` of them. If it is stopped, those that are known to
/// exist.
pub(super) fn count(
    workspace: &mut Workspace,
    instance: Instance,
    limit: Option<u64>,
    budget: &Budget,
) -> Finding<BigUint> {
    let wanted = limit.unwrap_or(u64::MAX);
    let first_limit = if wanted <= ALWAYS_LISTED { wanted } else { FEW };
    let early = workspace.count(instance, first_limit, budget, |_| ());
    if early.stop.is_some() || early.value < first_limit || first_limit == wanted {
        return early.map(BigUint::from);
    }
    let listed = early.value;

    // The tables get no more work than listing up to the limit would take.
    let listing = wanted as f64 * instance.board.size.area() as f64 * ENTRIES_PER_LISTED_CELL;
    let stop = match decompose::count(instance, listing.min(decompose::REACH), budget) {
        Ok(count) if count >= listed.into() => return Finding::finished(count),
        Ok(count) => Stop::Invalid(format!(
            "the tables count {count} solutions, but the search has found {listed}"
        )),
        Err(Stop::TooLarge) => {
            let late = match limit {
                Some(limit) => workspace.count(instance, limit, budget, |_| ()),
                None => try_to_list_all(workspace, instance, budget),
            };
            return late.map(|found| found.max(listed).into());
        }
        Err(stop) => stop,
    };
    Finding {
        value: listed.into(),
        stop: Some(stop),
    }
}

/// Without a limit the search might never end, so it gets only a last try.
fn try_to_list_all(workspace: &mut Workspace, instance: Instance, budget: &Budget) -> Finding<u64> {
    let mut listed = workspace.count(instance, u64::MAX, &budget.within(LAST_TRY), |_| ());
    let used_up_its_try = listed.stop == Some(Stop::TimeLimit) && budget.check().is_ok();
    let overflows = listed.value == u64::MAX;
    if used_up_its_try || overflows {
        listed.stop = Some(Stop::OutOfReach);
    }
    listed
}
