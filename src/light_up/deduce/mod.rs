//! Deductions that a person can follow, for hints and grades.
//!
//! A white cell is *open* until it is known to hold a bulb or to be empty. A bulb empties all that
//! it sees, and there are three *basic rules*:
//!
//! - A clue that has its bulbs empties its other sides.
//! - A clue that needs all its open sides gives them bulbs.
//! - A dark cell with one open cell in its sight puts a bulb there.
//!
//! A *round* applies all the basic rules that hold at its start. A *supposition* gives an open cell
//! a bulb, or none, and plays rounds. If a rule is then broken, the opposite is true. Its *depth*
//! is the number of rounds that this took. For example:
//!
//! ```text
//! a b .     The 1 needs a bulb on b or c. A bulb on a would light both, and leave the clue
//! c 1 #     without a side. That takes no round, so a is empty, at depth 0.
//! ```
//!
//! Each basic rule restates a rule of the puzzle, so what it adds holds in every solution of the
//! position. A supposition from which they reach a broken rule therefore holds in none. More
//! knowledge never hides a deduction, so whether a kind of deduction finishes a board depends on no
//! order. Nothing here is shared with an engine.
//!
//! `play` applies the rules, on the runs of `layout`. `grade` plays a board to its end, and `next`
//! finds the one easiest deduction, which `reasons` explains. `corners` speeds up both. `sieve` finds
//! the clues that a grade needs.

mod corners;
mod grade;
mod layout;
mod next;
mod play;
mod reasons;
mod sieve;

pub use grade::Difficulty;
pub(crate) use grade::{finish, grade, stuck_cells};
pub(crate) use next::{Deduction, against_mark, next_deduction, next_nested};
pub(crate) use play::{Breach, Play};
pub(crate) use reasons::{Ground, Inference, Refutation};
pub(crate) use sieve::needed_clues;
