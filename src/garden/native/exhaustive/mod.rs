//! The search for gardens with few sites: plays out every placement that could win.
//!
//! All placements stand in one fixed order, which is cut into jobs (`plan`, `subsets`). A thread
//! takes a job (`worker`), packs its placements into lanes (`batch`), and plays thousands at once.
//!
//! Only two kinds of placement are not played, and neither can be better than one that is.
//!
//! - With as many green doses as red, half are the colour swaps of the others (`plan`).
//! - A set of used sites grows no more flowers than it has ties, whatever its colours. So a set
//!   with too few ties to beat the best is skipped whole (`ties`).
//!
//! For example, 10 sites with 3 green and 3 red doses have 210 sets with 20 colourings each. Half
//! of those are swaps, and the other 2100 placements fit in one play.

mod batch;
mod plan;
mod search;
mod subsets;
#[cfg(test)]
mod tests;
mod ties;
mod worker;

pub(super) use plan::Plan;
pub(super) use search::{can_bound, solve};
