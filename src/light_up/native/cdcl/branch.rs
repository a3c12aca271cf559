//! Chooses decisions, makes them and takes them back.

use super::activity::Activity;
use crate::light_up::native::propagation::{Fact, Propagator, Trail, Value, Var};

/// A jump back that would undo more facts than this goes back one level instead. On a large board
/// those facts lie far from the conflict, and redoing them each time would take quadratic time.
const LONGEST_JUMP: usize = 300;

/// Every level is opened and closed through this, so that it misses no variable that becomes open.
#[derive(Default)]
pub(super) struct Brancher {
    activity: Activity,
    /// The value that each variable had last. Trying it again keeps what a jump back undid in vain.
    phases: Vec<Value>,
    /// Whether the part's search has had a solution. The phases then lead back to that one.
    has_solution: bool,
    /// The cells of the part before this index are assigned.
    cursor: usize,
    /// The cursor at the start of each level.
    cursors: Vec<usize>,
}

impl Brancher {
    pub fn start_board(&mut self, variables: usize) {
        self.phases.clear();
        self.phases.resize(variables, Value::Open);
        self.cursors.clear();
    }

    pub fn start_part(&mut self) {
        self.activity.reset(self.phases.len());
        self.cursor = 0;
        self.has_solution = false;
    }

    /// From now on an active variable is tried as true, which settles the most.
    pub fn look_for_another(&mut self) {
        self.has_solution = true;
    }

    /// The most active open variable, or else the next open one of the part's `cells`: as it was
    /// last, and at first a bulb.
    pub fn choose(&mut self, trail: &Trail, cells: &[Var]) -> Option<Fact> {
        while let Some(var) = self.activity.pop() {
            if trail.is_open(var) {
                let was_true = self.phases[var as usize] == Value::True;
                return Some(Fact::new(var, was_true || self.has_solution));
            }
        }
        let rest = &cells[self.cursor..];
        self.cursor += rest.iter().position(|&cell| trail.is_open(cell))?;
        let cell = cells[self.cursor];
        Some(Fact::new(cell, self.phases[cell as usize] != Value::False))
    }

    /// Favours the variables that took part in a conflict.
    pub fn bump(&mut self, vars: &[Var]) {
        for &var in vars {
            self.activity.bump(var);
        }
        self.activity.age();
    }

    pub fn decide(&mut self, propagator: &mut Propagator, fact: Fact) {
        self.cursors.push(self.cursor);
        propagator.decide(fact);
    }

    /// Undoes the levels above `level`.
    pub fn backtrack(&mut self, propagator: &mut Propagator, level: u32) {
        let Some(&cursor) = self.cursors.get(level as usize) else {
            return;
        };
        self.cursor = cursor;
        self.cursors.truncate(level as usize);
        propagator.backtrack(level, |fact| {
            self.phases[fact.var() as usize] = fact.value();
            self.activity.reopen(fact.var());
        });
    }

    /// Goes back to where only the first fact of `nogood` is open. The facts must be sorted by
    /// falling level, with the first alone on the current one.
    pub fn backjump(&mut self, propagator: &mut Propagator, nogood: &[Fact]) {
        let trail = propagator.trail();
        let lowest = trail.assertion_level(nogood);
        let level = if trail.facts_above(lowest) > LONGEST_JUMP {
            trail.level() - 1
        } else {
            lowest
        };
        self.backtrack(propagator, level);
    }
}
