//! The partial assignment: what is set, in which order, on which level and why.
//!
//! The trail is also the queue of propagation: a fact waits at its end until its conclusions have
//! been drawn.

use std::hint::select_unpredictable;
use std::ops::Not;

use super::layout::{NO_CELL, Var};

/// The discriminants are chosen so that one sum over a clue's sides counts open cells and bulbs
/// apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Value {
    False = 0,
    Open = 1,
    True = 8,
}

/// A variable with a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fact(u32);

impl Fact {
    pub fn new(var: Var, holds: bool) -> Self {
        Self(var << 1 | u32::from(holds))
    }

    pub fn var(self) -> Var {
        self.0 >> 1
    }

    pub fn holds(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn value(self) -> Value {
        if self.holds() {
            Value::True
        } else {
            Value::False
        }
    }

    /// Below twice the number of variables.
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Fact {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Why a variable was set. It is expanded into its premises only in a conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// A decision, or a fact that needs no premise.
    Given,
    /// One variable: a bulb fills its runs and empties their cells; a run without a bulb empties
    /// its cells and needs a bulb in each run that crosses it.
    Follows(Var),
    /// This run needs a bulb, and its other cells are empty.
    LastInRun(Var),
    /// All the cells of the run are empty.
    NoCandidate,
    /// All the other cells in sight are empty.
    LightsItself,
    /// This clue has all its bulbs, or no side to spare.
    Clue(u32),
    /// All the other facts of this nogood hold.
    Nogood(u32),
}

/// `reason` calls for `fact`, but its opposite holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clash {
    pub fact: Fact,
    pub reason: Reason,
}

#[derive(Clone, Copy)]
struct Origin {
    /// The number of decisions that the fact rests on; 0 for what holds in every solution.
    level: u32,
    reason: Reason,
}

#[derive(Default)]
pub(crate) struct Trail {
    values: Vec<Value>,
    /// Meaningful only for the variables on the trail.
    origins: Vec<Origin>,
    /// The first `len` are the facts. It has room for every variable, so that setting one never has
    /// to grow it.
    room: Vec<Fact>,
    len: usize,
    /// The facts before this one have been propagated, and so are in the tallies of the runs.
    head: usize,
    /// Where each decision is.
    level_starts: Vec<usize>,
}

impl Trail {
    /// Starts a board, with every variable open.
    pub(super) fn load(&mut self, variables: usize) {
        self.values.clear();
        self.values.resize(variables, Value::Open);
        self.values[NO_CELL as usize] = Value::False;
        if self.room.len() < variables {
            let unused = Origin {
                level: 0,
                reason: Reason::Given,
            };
            self.origins.resize(variables, unused);
            self.room.resize(variables, Fact::new(NO_CELL, false));
        }
        self.len = 0;
        self.head = 0;
        self.level_starts.clear();
    }

    /// Opens every variable again, in time that depends only on the facts.
    pub(super) fn clear(&mut self) {
        for fact in &self.room[..self.len] {
            self.values[fact.var() as usize] = Value::Open;
        }
        self.len = 0;
        self.head = 0;
        self.level_starts.clear();
    }

    /// In the order in which they were set.
    pub fn facts(&self) -> &[Fact] {
        &self.room[..self.len]
    }

    /// The facts whose conclusions have been drawn.
    pub fn propagated(&self) -> &[Fact] {
        &self.room[..self.head]
    }

    pub fn is_complete(&self) -> bool {
        !self.values.contains(&Value::Open)
    }

    pub fn value(&self, var: Var) -> Value {
        self.values[var as usize]
    }

    pub fn is_open(&self, var: Var) -> bool {
        self.value(var) == Value::Open
    }

    pub fn is_true(&self, fact: Fact) -> bool {
        self.value(fact.var()) == fact.value()
    }

    /// The fact that holds of an assigned variable.
    pub fn fact(&self, var: Var) -> Fact {
        Fact::new(var, self.value(var) == Value::True)
    }

    pub fn level(&self) -> u32 {
        self.level_starts.len() as u32
    }

    pub fn level_of(&self, var: Var) -> u32 {
        self.origins[var as usize].level
    }

    pub fn reason_of(&self, var: Var) -> Reason {
        self.origins[var as usize].reason
    }

    /// From the first level to the current one.
    pub fn decisions(&self) -> impl DoubleEndedIterator<Item = Fact> {
        self.level_starts.iter().map(|&start| self.room[start])
    }

    pub fn is_decision(&self, fact: Fact) -> bool {
        self.is_true(fact)
            && self.level_of(fact.var()) > 0
            && self.reason_of(fact.var()) == Reason::Given
    }

    /// Where the decision after `level` is, or the end of the trail if there is none.
    pub fn end_of_level(&self, level: u32) -> usize {
        let next_start = self.level_starts.get(level as usize);
        next_start.copied().unwrap_or(self.len)
    }

    /// How many facts going back to `level` would undo.
    pub fn facts_above(&self, level: u32) -> usize {
        self.len - self.end_of_level(level)
    }

    /// The level on which the last of these variables was set.
    pub fn deepest_level(&self, vars: &[Var]) -> u32 {
        let levels = vars.iter().map(|&var| self.level_of(var));
        levels.max().unwrap_or(0)
    }

    /// The lowest level on which a nogood, sorted by falling level, rules out its first fact.
    pub fn assertion_level(&self, nogood: &[Fact]) -> u32 {
        let second = nogood.get(1);
        second.map_or(0, |fact| self.level_of(fact.var()))
    }

    /// Takes the next fact that waits for propagation.
    #[inline(always)]
    pub(super) fn dequeue(&mut self) -> Option<Fact> {
        let fact = *self.facts().get(self.head)?;
        self.head += 1;
        Some(fact)
    }

    pub(super) fn skip_queue(&mut self) {
        self.head = self.len;
    }

    pub(super) fn decide(&mut self, fact: Fact) {
        self.level_starts.push(self.len);
        self.set(fact, Reason::Given);
    }

    /// Undoes the levels above `level`, and shows `undone` each fact that goes. What was set for
    /// good on those levels stays, and waits for propagation again.
    #[inline(always)]
    pub(super) fn backtrack(&mut self, level: u32, mut undone: impl FnMut(Fact)) {
        let start = self.level_starts[level as usize];
        let mut kept = start;
        for index in start..self.len {
            let fact = self.room[index];
            if self.level_of(fact.var()) == 0 {
                self.room[kept] = fact;
                kept += 1;
            } else {
                self.values[fact.var() as usize] = Value::Open;
                undone(fact);
            }
        }
        self.len = kept;
        self.head = start;
        self.level_starts.truncate(level as usize);
    }

    /// Its variable must be open.
    #[inline(always)]
    pub(super) fn set(&mut self, fact: Fact, reason: Reason) {
        let level = self.level();
        self.values[fact.var() as usize] = fact.value();
        self.origins[fact.var() as usize] = Origin { level, reason };
        self.room[self.len] = fact;
        self.len += 1;
    }

    /// Sets a fact that holds in every remaining solution, wherever the search happens to be.
    pub(super) fn set_for_good(&mut self, fact: Fact) {
        self.set(fact, Reason::Given);
        self.origins[fact.var() as usize].level = 0;
    }

    /// Sets `fact` unless it is set already. Fails if its opposite is.
    #[inline(always)]
    pub(super) fn imply(&mut self, fact: Fact, reason: Reason) -> Result<(), Clash> {
        if self.is_true(!fact) {
            return Err(Clash { fact, reason });
        }
        self.set_if_open(fact, reason);
        Ok(())
    }

    /// Whether a variable is open is hard to predict, so the writes are always made, and kept or
    /// not.
    #[inline(always)]
    pub(super) fn set_if_open(&mut self, fact: Fact, reason: Reason) {
        let level = self.level();
        let value = &mut self.values[fact.var() as usize];
        let is_open = *value == Value::Open;
        *value = select_unpredictable(is_open, fact.value(), *value);
        let target = select_unpredictable(is_open, fact.var(), NO_CELL);
        self.origins[target as usize] = Origin { level, reason };
        self.room[self.len] = fact;
        self.len += usize::from(is_open);
    }
}
