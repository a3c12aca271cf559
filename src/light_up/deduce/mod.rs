//! Deductions that a person can follow: the basic rules, and suppositions that break a rule.
//!
//! Each basic rule restates a rule of the puzzle, so what it adds holds in every solution of the
//! position. A supposition from which they reach a broken rule therefore holds in none. More
//! knowledge never hides a deduction, so whether a kind of deduction finishes a board depends on no
//! order. Nothing here is shared with an engine.

mod corners;
mod grade;
mod layout;
mod next;
mod play;
mod reasons;

pub use grade::Difficulty;
pub(crate) use grade::{finish, grade, stuck_cells};
pub(crate) use next::{Deduction, next_deduction, next_nested};
pub(crate) use play::{Breach, Play};
pub(crate) use reasons::{Ground, Inference, Refutation};
