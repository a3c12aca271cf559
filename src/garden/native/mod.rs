//! The native garden engine: finds the placement with the most flowers, and proves that none has
//! more.
//!
//! A *placement* puts each green and each red dose on a site of its own. It is a set of *used*
//! sites and a *colouring* of that set. To *play it out* is to let the colours spread, and count
//! the flowers (`garden::rules` has the rules). There are two searches, and [`solve`] chooses.
//!
//! | Folder | Holds |
//! |---|---|
//! | `play` | The garden as the searches see it, and three ways to play placements out |
//! | `exhaustive` | The search for few sites. It plays out thousands of placements at a time |
//! | `branch_and_bound` | The search for many sites. It rules most placements out unplayed |
//!
//! Both are exact in the same way: a placement is skipped only if it is the colour swap of another,
//! or if a bound shows that it cannot win. Each folder's `mod.rs` explains its bound. Neither
//! answer depends on the number of threads or on the processor.
//!
//! # Vector instructions
//!
//! `dispatch!` compiles its body once for each instruction set, and runs the best that a [`Level`]
//! allows. Only code that is inlined into that body gets those instructions, which include the
//! quick counting of bits. So inner loops are `#[inline(always)]`, and all else stays outside.

pub(crate) mod branch_and_bound;
mod exhaustive;
mod play;

use fearless_simd::Level;

use super::{Garden, Planting};
use crate::base::budget::Budget;
use exhaustive::Plan;

/// With more placements and more sets of sites than these, branch and bound is the quicker search.
const PLACEMENTS_TO_PAY_FOR_TERMS: u64 = 2_000_000;
const SETS_TO_PAY_FOR_TERMS: u64 = 1000;
/// With more colourings of each set than this, a solver may choose among them quicker than they are
/// played out.
const MANY_COLOURINGS: u64 = 10_000;

/// Finds the placement with the most flowers, on up to `threads` threads.
pub(crate) fn solve(garden: &Garden, threads: usize, budget: &Budget) -> Planting {
    if suits_terms(garden) {
        branch_and_bound::solve(Level::new(), garden, threads, budget)
    } else {
        exhaustive::solve(Level::new(), garden, threads, budget)
    }
}

fn suits_terms(garden: &Garden) -> bool {
    let plan = Plan::new(garden);
    let terms_pay =
        plan.placements() > PLACEMENTS_TO_PAY_FOR_TERMS && plan.sets > SETS_TO_PAY_FOR_TERMS;
    terms_pay && branch_and_bound::applies_to(garden)
}

/// About how many microseconds [`solve`] works between two polls, as measured.
pub(crate) fn work_per_poll(garden: &Garden) -> u64 {
    if suits_terms(garden) {
        return 45;
    }
    20 + garden.size.area() as u64 / 4
}

/// Whether there are few sets of sites, with many colourings each. A model may then be much
/// quicker.
pub(crate) fn suits_models(garden: &Garden) -> bool {
    let plan = Plan::new(garden);
    plan.colourings > MANY_COLOURINGS && exhaustive::can_bound(plan.sets, garden.size.area())
}
