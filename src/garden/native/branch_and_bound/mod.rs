//! The search for gardens with many sites: branch and bound over *terms*.
//!
//! A placement's flowers are slow to count, and hard to bound while some doses are missing. So the
//! search first writes down, once for the garden, conditions under which each cell can flower.
//! Such a condition is a *term*: "these sites are used, in these colours or their swap, and those
//! are unused". A placement *meets* a term if it satisfies it. Terms are easy to bound.
//!
//! # An example
//!
//! This garden has the sites A, B and C, other land in small letters, and one dose of each colour.
//! It has seven terms.
//!
//! ```text
//! A p q      p, r      A and B differ in colour
//! r B s      s, u      B and C differ in colour
//! t u C      q, t, B   A and C differ in colour, and B is unused
//! ```
//!
//! Say that doses on A and B, with 2 flowers, are the best so far. Credit half of each term to
//! either of its sites: A and B get 1 for each other, B and C get 1, and A and C get 1.5. A dose
//! has only one partner here, so A and C can each bring at most 1.5, and B at most 1. No placement
//! with B then meets more than 2.5 terms, and B is dropped. A with C may meet 3, so that placement
//! is played out. It grows 3 flowers, and nothing is left to try.
//!
//! # The steps
//!
//! `search` takes them in this order.
//!
//! 1. `pockets` removes land that cannot matter.
//! 2. `anneal` finds a good placement to beat.
//! 3. `cover` finds the terms (`term`), and `words` packs them into bit sets.
//! 4. `walk` picks one site after another, depth first. A `node` of its tree is the sites picked so
//!    far, with all their colourings that may still win.
//! 5. At each node, `bound` decides which sites may be picked next, and in which colours.
//! 6. Each whole placement that is left is played out, and may become the best.
//!
//! Steps 4 to 6 make a *pass*, which looks for placements above a *floor* of flowers. One with a
//! high floor comes first, to prove a bound early. The last starts from the best that is known. A
//! pass is split by the parity of the sites into two walks, which between them cover every placement.
//!
//! # Why it is exact
//!
//! For every placement below a node,
//!
//! ```text
//! its flowers  <=  the terms that it meets  <=  the bound at the node
//! ```
//!
//! The first holds because a cell flowers only if one of its own terms is met, as `cover` shows.
//! The second is shown in `bound`. The walk can reach every placement, or its colour swap, and
//! skips one only if the bound says that it cannot beat the best.
//!
//! Terms may overcount: one can be met where no flower grows. That costs time but never the answer,
//! because the flowers of a placement always come from playing it out. Nor does the answer's value
//! rest on annealing or on the order of the sites, which only make the search quicker.

mod anneal;
mod bound;
mod cover;
mod node;
mod pockets;
mod search;
mod term;
#[cfg(test)]
mod tests;
mod walk;
mod words;

#[cfg(test)]
pub(crate) use search::solve_after;
pub(super) use search::{applies_to, solve};
