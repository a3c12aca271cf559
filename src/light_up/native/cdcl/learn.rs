//! Turns a conflict into a nogood.
//!
//! Replacing a fact of a nogood by its premises gives another nogood. That is repeated, latest fact
//! first, until one fact of the deepest level is left (the first unique implication point of
//! Marques-Silva and Sakallah, "GRASP", 1996). The rest then forces the opposite of that fact.
//!
//! Say that `a` is decided on level 1, and `b` on level 2. Then `b` implies `c`, `a` and `c` imply
//! `d`, and `c` and `d` clash. Replacing `d` in `{c, d}` gives `{c, a}`, where `c` is alone on
//! level 2. So the search goes back to level 1, and rules out `c`.
//!
//! Last, each fact that the others imply is dropped.

use std::cmp::Reverse;

use crate::light_up::native::propagation::{
    Fact, Propagator, Reason, Retention, Trail, Var, all_premises,
};

/// How many reasons deep to look for a proof that a fact of a nogood is redundant.
const PROOF_DEPTH: u32 = 8;

/// What a conflict teaches.
pub(crate) struct Learnt<'a> {
    /// Sorted by falling level, with the first fact alone on the current one.
    pub nogood: &'a [Fact],
    pub retention: Retention,
    /// The variables of the conflict, and the premises that took their place.
    pub involved: &'a [Var],
}

/// The memory of conflict analysis, which only reads the assignment.
#[derive(Default)]
pub(crate) struct Learner {
    seen: Seen,
    nogood: Vec<Fact>,
    /// While resolving: how many facts of the current level the nogood has. Those are only marked
    /// as seen, and not listed.
    pending: usize,
}

impl Learner {
    /// `conflict` lists variables whose values cannot all stay. The deepest must be on the current
    /// level, above 0.
    pub fn analyze(&mut self, propagator: &Propagator, conflict: &[Var]) -> Learnt<'_> {
        self.seen.reset(propagator.layout().variables());
        self.resolve(propagator, conflict);
        let involved = self.seen.vars.len();
        self.drop_implied_facts(propagator);

        let level_of = |fact: &Fact| propagator.trail().level_of(fact.var());
        self.nogood[1..].sort_unstable_by_key(|fact| Reverse(level_of(fact)));
        let levels = self.nogood.chunk_by(|a, b| level_of(a) == level_of(b));
        Learnt {
            nogood: &self.nogood,
            retention: Retention::Lbd(levels.count() as u32),
            involved: &self.seen.vars[..involved],
        }
    }

    /// Fills the nogood, with its one fact of the current level first.
    fn resolve(&mut self, propagator: &Propagator, conflict: &[Var]) {
        let trail = propagator.trail();
        self.nogood.clear();
        self.pending = 0;
        for &var in conflict {
            self.add(trail, var);
        }
        for &fact in trail.facts().iter().rev() {
            if self.seen.get(fact.var()) == Coverage::Unseen {
                continue;
            }
            self.pending -= 1;
            if self.pending == 0 {
                self.nogood.insert(0, fact);
                return;
            }
            all_premises(propagator, fact, trail.reason_of(fact.var()), |premise| {
                self.add(trail, premise);
                true
            });
        }
    }

    /// Puts a variable's fact into the nogood. One of level 0 always holds, and so is left out.
    #[inline]
    fn add(&mut self, trail: &Trail, var: Var) {
        let level = trail.level_of(var);
        if level == 0 || self.seen.get(var) != Coverage::Unseen {
            return;
        }
        self.seen.set(var, Coverage::Covered);
        if level < trail.level() {
            self.nogood.push(trail.fact(var));
        } else {
            self.pending += 1;
        }
    }

    fn drop_implied_facts(&mut self, propagator: &Propagator) {
        let deepest = self.nogood[0];
        self.nogood.retain(|&fact| {
            fact == deepest || !self.seen.is_implied(propagator, fact.var(), PROOF_DEPTH)
        });
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Coverage {
    Unseen,
    /// In the nogood, or implied by it.
    Covered,
    /// No proof was found that the nogood implies it.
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
    fn reset(&mut self, variables: usize) {
        for var in self.vars.drain(..) {
            self.coverage[var as usize] = Coverage::Unseen;
        }
        if self.coverage.len() < variables {
            self.coverage.resize(variables, Coverage::Unseen);
        }
    }

    fn get(&self, var: Var) -> Coverage {
        self.coverage[var as usize]
    }

    fn set(&mut self, var: Var, coverage: Coverage) {
        self.coverage[var as usize] = coverage;
        self.vars.push(var);
    }

    /// Whether the other facts of the nogood imply the value of `var`.
    fn is_implied(&mut self, propagator: &Propagator, var: Var, depth: u32) -> bool {
        let trail = propagator.trail();
        let reason = trail.reason_of(var);
        if reason == Reason::Given {
            return false;
        }
        all_premises(propagator, trail.fact(var), reason, |premise| {
            self.is_covered(propagator, premise, depth)
        })
    }

    /// Whether the nogood has or implies the value of `var`. The answer is remembered.
    #[inline]
    fn is_covered(&mut self, propagator: &Propagator, var: Var, depth: u32) -> bool {
        match self.get(var) {
            Coverage::Covered => true,
            Coverage::Independent => false,
            Coverage::Unseen if propagator.trail().level_of(var) == 0 => true,
            Coverage::Unseen if depth > 0 && self.is_implied(propagator, var, depth - 1) => {
                self.set(var, Coverage::Covered);
                true
            }
            Coverage::Unseen => {
                self.set(var, Coverage::Independent);
                false
            }
        }
    }
}
