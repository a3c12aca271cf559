//! Turns a conflict into a nogood.
//!
//! Replacing a fact of a nogood by its premises gives another nogood. That is repeated, latest fact
//! first, until one fact of the deepest level is left (the first unique implication point of
//! Marques-Silva and Sakallah, "GRASP", 1996). The rest then forces the opposite of that fact.

use std::cmp::Reverse;

use crate::light_up::native::propagation::layout::Var;
use crate::light_up::native::propagation::premises::all_premises;
use crate::light_up::native::propagation::propagator::Propagator;
use crate::light_up::native::propagation::trail::{Fact, Reason};

/// How many reasons deep to look for a proof that a fact of a nogood is redundant.
const PROOF_DEPTH: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Coverage {
    Unseen,
    /// In the nogood, or implied by it.
    Covered,
    /// Known not to be implied by the nogood.
    Independent,
}

/// What one analysis knows of each variable.
#[derive(Default)]
struct Seen {
    coverage: Vec<Coverage>,
    /// Those that are not [`Coverage::Unseen`].
    vars: Vec<Var>,
}

impl Seen {
    fn get(&self, var: Var) -> Coverage {
        self.coverage[var as usize]
    }

    fn set(&mut self, var: Var, coverage: Coverage) {
        self.coverage[var as usize] = coverage;
        self.vars.push(var);
    }

    fn reset(&mut self, variables: usize) {
        for var in self.vars.drain(..) {
            self.coverage[var as usize] = Coverage::Unseen;
        }
        if self.coverage.len() < variables {
            self.coverage.resize(variables, Coverage::Unseen);
        }
    }

    /// Whether the other facts of the nogood imply the value of `var`.
    fn is_implied(&mut self, propagator: &Propagator, var: Var, depth: u32) -> bool {
        let trail = propagator.trail();
        let reason = trail.reason_of(var);
        reason != Reason::Given
            && all_premises(propagator, trail.fact(var), reason, |premise| {
                match self.get(premise) {
                    Coverage::Covered => true,
                    Coverage::Independent => false,
                    Coverage::Unseen if trail.level_of(premise) == 0 => true,
                    Coverage::Unseen => {
                        let implied = depth > 0 && self.is_implied(propagator, premise, depth - 1);
                        self.set(
                            premise,
                            if implied {
                                Coverage::Covered
                            } else {
                                Coverage::Independent
                            },
                        );
                        implied
                    }
                }
            })
    }
}

/// What a conflict teaches.
pub(crate) struct Learnt<'a> {
    /// Sorted by falling level, with the first fact alone on the current one.
    pub nogood: &'a [Fact],
    pub lbd: u32,
    /// The variables of the conflict, and the premises that took their place.
    pub involved: &'a [Var],
}

/// The memory of conflict analysis, which only reads the assignment.
#[derive(Default)]
pub(crate) struct Learner {
    seen: Seen,
    nogood: Vec<Fact>,
}

impl Learner {
    /// `conflict` lists variables whose values cannot all stay. The deepest must be on the current
    /// level, above 0.
    pub fn analyze(&mut self, propagator: &Propagator, conflict: &[Var]) -> Learnt<'_> {
        self.seen.reset(propagator.layout().variables());
        self.resolve(propagator, conflict);
        let Self { seen, nogood } = self;
        let (involved, deepest) = (seen.vars.len(), nogood[0]);
        nogood.retain(|&fact| {
            fact == deepest || !seen.is_implied(propagator, fact.var(), PROOF_DEPTH)
        });
        let level_of = |fact: &Fact| propagator.trail().level_of(fact.var());
        nogood[1..].sort_unstable_by_key(|fact| Reverse(level_of(fact)));
        let lbd = nogood.chunk_by(|a, b| level_of(a) == level_of(b)).count() as u32;
        Learnt {
            nogood,
            lbd,
            involved: &seen.vars[..involved],
        }
    }

    /// Fills the nogood, with its one fact of the current level first.
    fn resolve(&mut self, propagator: &Propagator, conflict: &[Var]) {
        let Self { seen, nogood } = self;
        let trail = propagator.trail();
        let level = trail.level();
        nogood.clear();
        // Returns how many facts of the current level it adds.
        let mut add = |var: Var, seen: &mut Seen| {
            let depth = trail.level_of(var);
            if depth == 0 || seen.get(var) != Coverage::Unseen {
                return 0;
            }
            seen.set(var, Coverage::Covered);
            if depth < level {
                nogood.push(trail.fact(var));
            }
            usize::from(depth == level)
        };
        let mut pending: usize = conflict.iter().map(|&var| add(var, seen)).sum();
        for &fact in trail.facts().iter().rev() {
            if seen.get(fact.var()) == Coverage::Unseen {
                continue;
            }
            pending -= 1;
            if pending == 0 {
                nogood.insert(0, fact);
                return;
            }
            all_premises(propagator, fact, trail.reason_of(fact.var()), |var| {
                pending += add(var, seen);
                true
            });
        }
    }
}
