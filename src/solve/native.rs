//! Chooses between the native engine's search and its tables, for the counts and optima of a board.

use num_bigint::BigUint;

use super::workspace::Workspace;
use crate::base::budget::Budget;
use crate::base::finding::{Finding, Stop};
use crate::light_up::{Instance, Objective, native::decompose};

/// The search lists this many solutions before the tables are worth setting up.
const FEW: u64 = 256;
/// Up to this limit it lists them all, which costs less than to risk starting again.
const ALWAYS_LISTED: u64 = 4 * FEW;
/// Listing a solution and replaying it costs about this many rows of a table, for each cell.
const ROWS_PER_LISTED_CELL: f64 = 0.5;
/// The polls that the search gets before the tables have their turn.
const HEAD_START: u64 = 10;
/// The polls that it gets after they have given up on a count without a limit.
const LAST_TRY: u64 = 500;

impl Workspace {
    pub(super) fn solve(
        &mut self,
        instance: Instance,
        objective: Objective,
        budget: &Budget,
    ) -> Finding<Option<Vec<usize>>> {
        if objective == Objective::Any {
            return self.native.solve(instance, objective, budget);
        }
        let early = self
            .native
            .solve(instance, objective, &budget.within(HEAD_START));
        if early.stop.is_none() {
            return early;
        }
        match budget
            .check()
            .and_then(|()| decompose::optimum(instance, objective, budget))
        {
            Ok(best) => Finding::finished(best),
            Err(Stop::TooLarge) => self
                .native
                .solve(instance, objective, budget)
                .map(|best| best.or(early.value)),
            Err(stop) => Finding {
                stop: Some(stop),
                ..early
            },
        }
    }

    /// The number of solutions, or at least `limit` of them. If it is stopped, those that are known
    /// to exist.
    pub(super) fn census(
        &mut self,
        instance: Instance,
        limit: Option<u64>,
        budget: &Budget,
    ) -> Finding<BigUint> {
        let most = limit.unwrap_or(u64::MAX);
        let first = if most <= ALWAYS_LISTED { most } else { FEW };
        let listed = self.count(instance, first, budget, |_| ());
        if listed.stop.is_some() || listed.value < first || first == most {
            return listed.map(BigUint::from);
        }
        let listing = most as f64 * instance.board.size.area() as f64 * ROWS_PER_LISTED_CELL;
        let listed = BigUint::from(listed.value);
        let stop = match decompose::count(instance, listing.min(decompose::REACH), budget) {
            Ok(count) if count >= listed => return Finding::finished(count),
            Ok(count) => Stop::Invalid(format!(
                "the tables count {count} solutions, but the search has found {listed}"
            )),
            Err(Stop::TooLarge) => {
                let more = match limit {
                    Some(limit) => self.count(instance, limit, budget, |_| ()),
                    None => self.count(instance, most, &budget.within(LAST_TRY), |_| ()),
                };
                let gave_up =
                    limit.is_none() && more.stop == Some(Stop::TimeLimit) && budget.check().is_ok();
                let overflows = limit.is_none() && more.value == most;
                let stop = if gave_up || overflows {
                    Some(Stop::OutOfReach)
                } else {
                    more.stop
                };
                return Finding {
                    value: listed.max(more.value.into()),
                    stop,
                };
            }
            Err(stop) => stop,
        };
        Finding {
            value: listed,
            stop: Some(stop),
        }
    }
}
