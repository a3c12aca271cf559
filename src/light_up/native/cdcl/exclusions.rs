//! The nogoods that keep a count from meeting a solution twice.
//!
//! A solution is the only one with its decisions, so a nogood of those excludes it and no other.

use super::branch::Brancher;
use crate::light_up::native::propagation::{Fact, Propagator, Retention};

#[derive(Default)]
pub(super) struct Exclusions {
    /// The nogoods of the current part, with the newest last.
    ids: Vec<u32>,
    /// The memory of the newest.
    decisions: Vec<Fact>,
}

impl Exclusions {
    pub fn start_part(&mut self) {
        self.ids.clear();
    }

    /// Excludes the solution on the trail, which must rest on a decision.
    pub fn add(&mut self, propagator: &mut Propagator, brancher: &mut Brancher) {
        self.decisions.clear();
        self.decisions.extend(propagator.trail().decisions().rev());
        // An older exclusion that has all these decisions now says nothing more, and whatever it
        // has implied is about to be undone.
        while let Some(older) = self.ids.pop_if(|id| has_all_decisions(propagator, *id)) {
            propagator.forget(older);
        }
        brancher.backjump(propagator, &self.decisions);
        if let Some(id) = propagator.enforce(&self.decisions, Retention::Permanent) {
            self.ids.push(id);
        }
        propagator.tidy_nogoods();
    }
}

fn has_all_decisions(propagator: &Propagator, nogood: u32) -> bool {
    let trail = propagator.trail();
    let facts = propagator.nogood(nogood).iter();
    let decisions = facts.filter(|&&fact| trail.is_decision(fact));
    decisions.count() == trail.level() as usize
}
