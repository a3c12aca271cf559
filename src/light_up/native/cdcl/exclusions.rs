//! The nogoods that keep a count from meeting a solution twice.
//!
//! A solution is the only one with its decisions, so a nogood of those excludes it and no other.

use crate::light_up::native::cdcl::branch::Brancher;
use crate::light_up::native::propagation::nogoods::Retention;
use crate::light_up::native::propagation::propagator::Propagator;
use crate::light_up::native::propagation::trail::Fact;

#[derive(Default)]
pub(crate) struct Exclusions {
    /// The nogoods of the current part, with the newest last.
    ids: Vec<u32>,
    decisions: Vec<Fact>,
}

impl Exclusions {
    pub fn start_part(&mut self) {
        self.ids.clear();
    }

    /// Excludes the solution on the trail. Returns false if it needed no decision.
    pub fn add(&mut self, propagator: &mut Propagator, brancher: &mut Brancher) -> bool {
        let Self { ids, decisions } = self;
        decisions.clear();
        decisions.extend(propagator.trail().decisions().rev());
        if decisions.is_empty() {
            return false;
        }
        // An older exclusion that has all these decisions now says nothing more, and whatever it
        // has implied is about to be undone.
        while let Some(older) = ids.pop_if(|older| {
            let facts = propagator.nogoods().facts(*older).iter();
            facts
                .filter(|&&fact| propagator.trail().is_decision(fact))
                .count()
                == decisions.len()
        }) {
            propagator.forget(older);
        }
        brancher.backjump(propagator, decisions);
        ids.extend(propagator.enforce(decisions, Retention::Permanent));
        propagator.tidy_nogoods();
        true
    }
}
