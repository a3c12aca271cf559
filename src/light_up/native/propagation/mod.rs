//! Draws the conclusions of each decision, and can say afterwards why it drew them.
//!
//! A *variable* is a dark cell, which is true if it holds a bulb, or a run, which is true if one of
//! its cells does. A *fact* is a variable with a value. A *decision* is a fact that is only tried,
//! and opens a new *level*; the facts of level 0 rest on none. A *clash* is a rule that calls for a
//! fact whose opposite holds, and its *conflict* is the variables whose values led to it. A
//! *nogood* is a set of facts that no remaining solution has all of.
//!
//! - `propagator` has the rules, and owns the next three.
//! - `layout` is the cells, runs and clues that the opening left.
//! - `trail` is the facts that are set, in order, each with its reason.
//! - `nogoods` stores what was learnt, and propagates it.
//! - `premises` turns a reason back into the facts behind it.

mod layout;
mod nogoods;
mod premises;
mod propagator;
mod trail;

pub(super) use layout::{Clue, Layout, Var};
pub(super) use nogoods::Retention;
pub(super) use premises::{all_premises, explain_clash};
pub(super) use propagator::Propagator;
pub(super) use trail::{Fact, Reason, Trail, Value};
