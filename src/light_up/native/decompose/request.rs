//! Chooses a method for each part, and puts the parts together.
//!
//! Work is measured in *entries*: the time that a join takes for one pair of them. A tree's work is
//! estimated beforehand. A scan's is not, so it is simply tried, for a fraction of the tree's.

use num_bigint::BigUint;

use super::order::Order;
use super::part::{Decomposition, Part};
use super::tally::{Counts, Optima, Tally};
use super::{greedy, scan, tree};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::light_up::{Instance, Objective};

/// The most work that a part is worth. Its tables would outgrow the memory soon after.
pub(crate) const REACH: f64 = 2e9;
/// A scan gets the tree's work divided by this, so one that fails has wasted little.
const TREE_WORK_PER_SCAN_WORK: f64 = 200.0;
/// With less work than this a scan is not worth setting up, since the tree is cheap.
const LEAST_SCAN: f64 = 2e3;
/// The most work that a scan gets before any time is spent on improving the tree.
const FIRST_SCAN: f64 = 2e5;
/// The mean length of runs from which a part is *open*: enough of them may be alike for a scan.
const OPEN_RUN: usize = 6;

/// The number of solutions. It is [`Stop::TooLarge`] if a part would take more work than `reach`.
pub(crate) fn count(instance: Instance, reach: f64, budget: &Budget) -> Result<BigUint, Stop> {
    let Some(decomposition) = Decomposition::of(instance, budget)? else {
        return Ok(BigUint::ZERO);
    };
    let mut product = BigUint::from(1_u32);
    for part in &decomposition.parts {
        product *= solve_part(part, &mut Counts, reach, budget)?.unwrap_or_default();
    }
    Ok(product)
}

/// A solution with the fewest or the most bulbs, in row-major order, if there is any.
pub(crate) fn optimum(
    instance: Instance,
    objective: Objective,
    budget: &Budget,
) -> Result<Option<Vec<usize>>, Stop> {
    let Some(Decomposition { mut bulbs, parts }) = Decomposition::of(instance, budget)? else {
        return Ok(None);
    };
    for part in &parts {
        let Some(leaves) = solve_part(part, &mut Optima::new(objective), REACH, budget)? else {
            return Ok(None);
        };
        bulbs.extend(leaves.into_iter().map(|leaf| part.leaves[leaf].cell));
    }
    bulbs.sort_unstable();
    Ok(Some(bulbs))
}

/// Tries a short scan, then a longer one if even the improved tree is costly, and then the tree.
/// `None` if the part has no solution.
fn solve_part<T: Tally>(
    part: &Part,
    tally: &mut T,
    reach: f64,
    budget: &Budget,
) -> Result<Option<T::Total>, Stop> {
    // Each leaf lies in two runs.
    let is_open = 2 * part.leaves.len() >= OPEN_RUN * part.runs();

    let mut order = greedy::order(part, budget)?;
    let tree_work = order.as_ref().map_or(f64::INFINITY, Order::cost);
    let scan_work = (tree_work / TREE_WORK_PER_SCAN_WORK).min(FIRST_SCAN);
    if is_open && scan_work > LEAST_SCAN {
        match scan::run(part, tally, scan_work, budget) {
            Err(Stop::TooLarge) => {}
            ended => return ended,
        }
    }

    if let Some(order) = &mut order {
        order.anneal(reach, budget)?;
    }
    let order = order.filter(|order| order.cost() <= reach);
    let tree_work = order.as_ref().map_or(reach, Order::cost);
    let scan_work = tree_work / TREE_WORK_PER_SCAN_WORK;
    if is_open && scan_work > FIRST_SCAN {
        match scan::run(part, tally, scan_work, budget) {
            Err(Stop::TooLarge) => {}
            ended => return ended,
        }
    }

    tree::run(&order.ok_or(Stop::TooLarge)?, tally, budget)
}
