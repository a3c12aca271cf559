//! Chooses a method for each part, and puts the parts together.

use num_bigint::BigUint;

use super::order::Order;
use super::reduce::{Part, reduce};
use super::tally::{Counts, Optima, Tally};
use super::{scan, tree};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::light_up::{Instance, Objective};

/// The most work, in rows, that a part is worth. Its tables would outgrow the memory soon after.
pub(crate) const REACH: f64 = 2e9;
/// How long a sweep takes is not known beforehand, so it gets one step for this many rows of the
/// tree.
const SWEEP_SHARE: f64 = 200.0;
/// The steps that a sweep gets before the tree is annealed.
const CHEAP_SWEEP: f64 = 2e5;
/// The mean length of runs from which a sweep is worth trying.
const OPEN_RUN: usize = 6;

/// The number of solutions. It is [`Stop::TooLarge`] if a part would take more work than `reach`.
pub(crate) fn count(instance: Instance, reach: f64, budget: &Budget) -> Result<BigUint, Stop> {
    let Some(reduced) = reduce(instance, budget)? else {
        return Ok(BigUint::ZERO);
    };
    reduced
        .parts
        .iter()
        .map(|part| Ok(tally(part, &mut Counts, reach, budget)?.unwrap_or_default()))
        .product()
}

/// A solution with the fewest or the most bulbs, in row-major order, if there is any.
pub(crate) fn optimum(
    instance: Instance,
    objective: Objective,
    budget: &Budget,
) -> Result<Option<Vec<usize>>, Stop> {
    let Some(mut reduced) = reduce(instance, budget)? else {
        return Ok(None);
    };
    for part in &reduced.parts {
        let Some(leaves) = tally(part, &mut Optima::new(objective), REACH, budget)? else {
            return Ok(None);
        };
        reduced
            .bulbs
            .extend(leaves.into_iter().map(|leaf| part.leaves[leaf].cell));
    }
    reduced.bulbs.sort_unstable();
    Ok(Some(reduced.bulbs))
}

fn tally<T: Tally>(
    part: &Part,
    tally: &mut T,
    reach: f64,
    budget: &Budget,
) -> Result<Option<T::Total>, Stop> {
    let order = Order::greedy(part, budget)?;
    let cost = order.as_ref().map_or(f64::INFINITY, Order::cost);
    let is_open = 2 * part.leaves.len() >= OPEN_RUN * part.runs();
    let mut sweep = |work: f64| {
        let swept =
            (is_open && work > CHEAP_SWEEP / 100.0).then(|| scan::run(part, tally, work, budget));
        swept.filter(|swept| !matches!(swept, Err(Stop::TooLarge)))
    };
    if let Some(swept) = sweep((cost / SWEEP_SHARE).min(CHEAP_SWEEP)) {
        return swept;
    }
    let order = order
        .map(|order| order.annealed(reach, budget))
        .transpose()?
        .filter(|order| order.cost() <= reach);
    let work = order.as_ref().map_or(reach, Order::cost) / SWEEP_SHARE;
    if work > CHEAP_SWEEP
        && let Some(swept) = sweep(work)
    {
        return swept;
    }
    tree::run(&order.ok_or(Stop::TooLarge)?, tally, budget)
}
