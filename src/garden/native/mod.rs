//! The native garden engine: a depth-first choice of placements, and bit-parallel breadth-first
//! search.
//!
//! It is exact because each placement is either played out (`lanes`), the colour swap of one that
//! is (`plan`), or in a set of sites whose bound cannot beat the best (`ties`). A garden with many
//! sites has a search of its own (`terms`).

pub(crate) mod branch_and_bound;
mod exhaustive;
mod play;

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use fearless_simd::{Level, dispatch};

use super::{Garden, Placement, Planting};
use crate::base::budget::{Budget, Limits};
use crate::base::finding::Finding;
use crate::base::finding::Incumbent;
use crate::base::platform::on_threads;
use exhaustive::batch::{Batch, Patterns};
use exhaustive::plan::{Plan, Rank};
use exhaustive::ties::{Distances, TieCounter};
use exhaustive::worker::{Shared, Worker};
use play::field::Field;
use play::lanes::Lanes;

/// The distances from one site cost about as much as this many placements can save.
const PLACEMENTS_TO_PAY_FOR_A_SITE: u64 = 4000;
/// Counting the ties of a set costs about as much as playing out this many of its colourings.
const COLOURINGS_TO_PAY_FOR_A_SET: u64 = 32;
/// With more placements and more sets of sites than these, the search over terms is the quicker
/// one.
const PLACEMENTS_TO_PAY_FOR_TERMS: u64 = 2_000_000;
const SETS_TO_PAY_FOR_TERMS: u64 = 1000;
/// How many pairs of a cell and a set a stopped search may still look at, for a better bound.
const LAST_BOUND_EFFORT: u64 = 1_000_000_000;
/// And for how long.
const LAST_BOUND_TIME: Duration = Duration::from_millis(150);

/// Finds the placement with the most flowers, on up to `threads` threads.
pub(crate) fn solve(garden: &Garden, threads: usize, budget: &Budget) -> Planting {
    let plan = Plan::new(garden);
    if plan.placements() > PLACEMENTS_TO_PAY_FOR_TERMS
        && plan.sets > SETS_TO_PAY_FOR_TERMS
        && branch_and_bound::applies_to(garden)
    {
        branch_and_bound::solve(Level::new(), garden, threads, budget)
    } else {
        solve_on(Level::new(), garden, &plan, threads, budget)
    }
}

/// Whether there are few sets of sites, with many colourings each. A model may then be much
/// quicker.
pub(crate) fn suits_models(garden: &Garden) -> bool {
    const MANY_COLOURINGS: u64 = 10_000;
    let plan = Plan::new(garden);
    plan.colourings > MANY_COLOURINGS
        && plan.sets.saturating_mul(garden.size.area() as u64) <= LAST_BOUND_EFFORT
}

fn solve_on(
    level: Level,
    garden: &Garden,
    plan: &Plan,
    threads: usize,
    budget: &Budget,
) -> Planting {
    let field = Field::new(garden);
    let bound_pays = plan.colourings >= COLOURINGS_TO_PAY_FOR_A_SET
        && plan.placements() > PLACEMENTS_TO_PAY_FOR_A_SITE * field.sites.len() as u64;
    // If the budget ends here, the workers meet that at their first poll.
    let distances = bound_pays
        .then(|| Distances::new(&field, budget).ok())
        .flatten();
    let shared = Shared {
        field: &field,
        plan,
        distances: distances.as_ref(),
        budget,
        progress: Mutex::default(),
    };
    let work = || dispatch!(level, simd => Worker::run(simd, &shared));
    on_threads(plan.jobs().min(threads as u64) as usize, || {
        budget.metered(work)
    });
    let progress = shared
        .progress
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner);
    let best = progress
        .best
        .map(|(flowers, Reverse(rank))| (flowers, plan.placement(garden, rank)));
    let Some((stop, first_set)) = progress.stopped else {
        return Finding::finished(best.into());
    };
    // A stopped search still owes a placement, and a bound if that is quick.
    let best = best.or_else(|| solve_first(level, garden, &field, plan));
    let is_affordable =
        (plan.sets - first_set).saturating_mul(field.is_land.len() as u64) <= LAST_BOUND_EFFORT;
    let grace = Limits::new().time(Some(LAST_BOUND_TIME)).start();
    let distances = is_affordable
        .then(|| distances.or_else(|| Distances::new(&field, &grace).ok()))
        .flatten();
    let bound = distances.and_then(
        |distances| dispatch!(level, _ => most_ties(&distances, plan, first_set, &grace)),
    );
    Finding {
        value: Incumbent { best, bound },
        stop: Some(stop),
    }
}

/// Plays out the first placement alone.
fn solve_first(
    level: Level,
    garden: &Garden,
    field: &Field,
    plan: &Plan,
) -> Option<(usize, Placement)> {
    let mut batch = Batch::new(field.sites.len());
    batch.pack(
        exhaustive::subsets::unrank(plan.doses, 0),
        &mut Rank::default(),
        &Patterns::new(plan, 0..1),
    );
    let (flowers, _) =
        dispatch!(level, simd => Lanes::new(simd, field).play(&batch, &Budget::default())).ok()?;
    Some((flowers, plan.placement(garden, Rank::default())))
}

/// The highest bound among the sets from `first_set` on.
#[inline(always)]
fn most_ties(distances: &Distances, plan: &Plan, first_set: u64, budget: &Budget) -> Option<usize> {
    let mut ties = TieCounter::new(distances, plan.doses);
    let mut most = 0;
    for (_, set) in
        (first_set..plan.sets).zip(exhaustive::subsets::from_rank(plan.doses, first_set))
    {
        budget.check().ok()?;
        most = most.max(ties.count(set));
    }
    Some(most)
}

#[cfg(test)]
mod tests;
