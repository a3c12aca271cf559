//! Conflicts that come from counting runs, which learning alone finds only in exponential time.
//!
//! Say that three row runs each need a bulb, and that all their open cells lie in two column runs.
//! No single rule is broken, but those columns hold at most two bulbs.
//!
//! In general, a bulb pairs a row run with a column run, and no run has two. So a solution is a
//! *matching* of the graph whose nodes are runs, and whose edges are the cells where they cross.
//! The converse is false: beside a satisfied clue, a matching can leave a cell dark. So matchings
//! only ever refute here.
//!
//! `augment` finds a maximum matching, and `checks` reads conflicts from it.

mod augment;
mod checks;

pub(super) use checks::{Argument, MatchingChecks, RunGraph};
