//! Turns a conflict into a nogood and goes back to where that nogood bites.
//!
//! Replacing a fact of a nogood by its premises gives another nogood. That is repeated, latest fact
//! first, until one fact of the deepest level is left (the first unique implication point of
//! Marques-Silva and Sakallah, "GRASP", 1996). The rest then forces the opposite of that fact.

use super::layout::Var;
use super::nogoods::Retention;
use super::search::Search;
use super::trail::{Clash, Fact, Origin, Reason};

/// A backjump that would undo more facts than this goes back one level instead. On a large board
/// those facts lie far from the conflict, and redoing them each time would take quadratic time.
const LONGEST_JUMP: usize = 300;

/// How many reasons deep to look for a proof that a fact of a nogood is redundant.
const PROOF_DEPTH: u32 = 8;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mark {
    #[default]
    Unseen,
    /// In the nogood, or implied by it.
    Covered,
    /// Known not to be implied by the nogood.
    Independent,
}

/// The scratch memory of conflict analysis.
#[derive(Default)]
pub(super) struct Marks {
    marks: Vec<Mark>,
    marked: Vec<Var>,
}

impl Marks {
    fn set(&mut self, var: Var, mark: Mark) {
        self.marks[var as usize] = mark;
        self.marked.push(var);
    }
}

impl Search {
    pub(super) fn record_clash(&mut self, clash: Clash) {
        let mut conflict = std::mem::take(&mut self.conflict);
        conflict.clear();
        conflict.push(clash.fact.var());
        self.all_premises(clash.fact, clash.reason, |var| {
            conflict.push(var);
            true
        });
        self.conflict = conflict;
    }

    /// Learns from the recorded conflict. Returns false if it rests on no decision.
    pub(super) fn learn(&mut self) -> bool {
        #[cfg(test)]
        self.audit_conflict();
        let level = self.conflict.iter().map(|&var| self.trail.level_of(var)).max().unwrap_or(0);
        if level == 0 {
            return false;
        }
        self.backtrack(level);
        let mut marks = std::mem::take(&mut self.marks);
        if marks.marks.len() < self.layout.variables() {
            marks.marks.resize(self.layout.variables(), Mark::Unseen);
        }
        let mut nogood = std::mem::take(&mut self.nogood);
        self.resolve(&mut marks, &mut nogood);
        marks.marked.iter().for_each(|&var| self.activity.bump(var));
        self.activity.age();
        let deepest = nogood[0];
        nogood.retain(|&fact| fact == deepest || !self.is_implied(fact.var(), &mut marks, PROOF_DEPTH));
        for var in marks.marked.drain(..) {
            marks.marks[var as usize] = Mark::Unseen;
        }
        nogood[1..].sort_unstable_by_key(|fact| std::cmp::Reverse(self.trail.level_of(fact.var())));
        let lbd = nogood.chunk_by(|a, b| self.trail.level_of(a.var()) == self.trail.level_of(b.var())).count();
        self.enforce(&nogood, Retention::Lbd(lbd as u32));
        self.marks = marks;
        self.nogood = nogood;
        true
    }

    /// Fills `nogood`, with its one fact of the current level first.
    fn resolve(&self, marks: &mut Marks, nogood: &mut Vec<Fact>) {
        let level = self.trail.level();
        nogood.clear();
        // Returns how many facts of the current level it adds.
        let mut add = |var: Var, marks: &mut Marks| {
            let depth = self.trail.level_of(var);
            if depth == 0 || marks.marks[var as usize] != Mark::Unseen {
                return 0;
            }
            marks.set(var, Mark::Covered);
            if depth < level {
                nogood.push(self.trail.fact(var));
            }
            usize::from(depth == level)
        };
        let mut pending: usize = self.conflict.iter().map(|&var| add(var, marks)).sum();
        for &fact in self.trail.facts().iter().rev() {
            if marks.marks[fact.var() as usize] == Mark::Unseen {
                continue;
            }
            pending -= 1;
            if pending == 0 {
                nogood.insert(0, fact);
                return;
            }
            self.all_premises(fact, self.trail.origins[fact.var() as usize].reason, |var| {
                pending += add(var, marks);
                true
            });
        }
    }

    /// Whether the other facts of the nogood imply the value of `var`.
    fn is_implied(&self, var: Var, marks: &mut Marks, depth: u32) -> bool {
        let Origin { reason, .. } = self.trail.origins[var as usize];
        reason != Reason::Given
            && self.all_premises(self.trail.fact(var), reason, |premise| match marks.marks[premise as usize] {
                Mark::Covered => true,
                Mark::Independent => false,
                Mark::Unseen if self.trail.level_of(premise) == 0 => true,
                Mark::Unseen => {
                    let implied = depth > 0 && self.is_implied(premise, marks, depth - 1);
                    marks.set(premise, if implied { Mark::Covered } else { Mark::Independent });
                    implied
                }
            })
    }

    /// Stores a nogood, sorted by falling level, and sets the opposite of its first fact, which must
    /// be alone on the current level. Returns its number, unless it is that one fact.
    pub(super) fn enforce(&mut self, nogood: &[Fact], retention: Retention) -> Option<u32> {
        let bites_at = nogood.get(1).map_or(0, |second| self.trail.level_of(second.var()));
        let is_far = self.trail.facts_above(bites_at) > LONGEST_JUMP;
        self.backtrack(if is_far { self.trail.level() - 1 } else { bites_at });
        if nogood.len() == 1 {
            self.trail.set_for_good(!nogood[0]);
            return None;
        }
        let id = self.nogoods.add(nogood, retention);
        self.trail.set(!nogood[0], Reason::Nogood(id));
        Some(id)
    }
}
