//! The *premises* of an inference are the variables whose values called for it. They are worked out
//! from its reason, and only when a conflict needs them.

use super::layout::{NO_CELL, Var};
use super::propagator::Propagator;
use super::trail::{Clash, Fact, Reason};

/// Sets `conflict` to the variables whose values led to `clash`.
pub(crate) fn explain_clash(propagator: &Propagator, clash: Clash, conflict: &mut Vec<Var>) {
    conflict.clear();
    conflict.push(clash.fact.var());
    all_premises(propagator, clash.fact, clash.reason, |var| {
        conflict.push(var);
        true
    });
}

/// Whether `accept` takes all the premises by which `reason` calls for `fact`. It stops at the
/// first that is refused.
///
/// All of them were set before the fact: a clue settles all its open sides at once.
#[inline(always)]
pub(crate) fn all_premises(
    propagator: &Propagator,
    fact: Fact,
    reason: Reason,
    mut accept: impl FnMut(Var) -> bool,
) -> bool {
    let layout = propagator.layout();
    let trail = propagator.trail();
    let subject = fact.var();
    let other_cells = |run: Var| layout.cells_of(run).filter(move |&cell| cell != subject);
    match reason {
        Reason::Given => true,
        Reason::Follows(var) => accept(var),
        Reason::LastInRun(run) => accept(run) && other_cells(run).all(accept),
        Reason::NoCandidate => other_cells(subject).all(accept),
        Reason::LightsItself => {
            let runs = layout.runs_through(subject);
            runs.iter().all(|&run| other_cells(run).all(&mut accept))
        }
        Reason::Clue(clue) => {
            // A clue empties a side because of its bulbs, and fills one because of its empty sides.
            let opposite = (!fact).value();
            let is_premise =
                |&side: &Var| side != subject && side != NO_CELL && trail.value(side) == opposite;
            let sides = layout.clue(clue).sides;
            sides.into_iter().filter(is_premise).all(accept)
        }
        Reason::Nogood(id) => {
            let vars = propagator.nogood(id).iter().map(|fact| fact.var());
            vars.filter(|&var| var != subject).all(accept)
        }
    }
}
