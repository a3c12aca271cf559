//! The premises of each inference in `propagate`. They are worked out only when a conflict needs
//! them.

use crate::light_up::native::propagation::layout::{NO_CELL, Var};
use crate::light_up::native::propagation::propagator::Propagator;
use crate::light_up::native::propagation::trail::{Clash, Fact, Reason};

/// Sets `conflict` to the variables whose values led to `clash`.
pub(crate) fn explain_clash(propagator: &Propagator, clash: Clash, conflict: &mut Vec<Var>) {
    conflict.clear();
    conflict.push(clash.fact.var());
    all_premises(propagator, clash.fact, clash.reason, |var| {
        conflict.push(var);
        true
    });
}

/// Visits the variables whose values made `reason` call for `fact`, while `visit` returns true.
/// All of them were set before it: a clue settles all its open sides at once.
#[inline(always)]
pub(crate) fn all_premises(
    propagator: &Propagator,
    fact: Fact,
    reason: Reason,
    mut visit: impl FnMut(Var) -> bool,
) -> bool {
    let (layout, trail) = (propagator.layout(), propagator.trail());
    let subject = fact.var();
    let others = |run: Var| layout.cells_of(run).filter(move |&cell| cell != subject);
    match reason {
        Reason::Given => true,
        Reason::Follows(var) => visit(var),
        Reason::LastInRun(run) => visit(run) && others(run).all(visit),
        Reason::NoCandidate => others(subject).all(visit),
        Reason::LightsItself => layout
            .runs_through(subject)
            .iter()
            .all(|&run| others(run).all(&mut visit)),
        Reason::Clue(clue) => {
            let opposite = (!fact).value();
            let counts =
                |&side: &Var| side != subject && side != NO_CELL && trail.value(side) == opposite;
            layout
                .clue(clue)
                .sides
                .into_iter()
                .filter(counts)
                .all(visit)
        }
        Reason::Nogood(id) => propagator
            .nogoods()
            .facts(id)
            .iter()
            .map(|fact| fact.var())
            .filter(|&var| var != subject)
            .all(visit),
    }
}
