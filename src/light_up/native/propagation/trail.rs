//! The partial assignment: what is set, in which order, at which depth and why.

use std::hint::select_unpredictable;
use std::ops::Not;

use crate::light_up::native::propagation::layout::{Layout, NO_CELL, Var};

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

    pub fn index(self) -> usize {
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

#[derive(Clone, Copy)]
struct Origin {
    /// The number of decisions that the fact rests on; 0 for what holds in every solution.
    level: u32,
    reason: Reason,
}

#[derive(Default)]
pub(crate) struct Trail {
    pub values: Vec<Value>,
    /// Meaningful only for the variables on the trail.
    origins: Vec<Origin>,
    /// Has room for every variable, so that setting one never has to grow it.
    room: Vec<Fact>,
    pub len: usize,
    /// The facts before this one have been propagated, and so are in the runs' counts.
    pub head: usize,
    /// Where each decision is.
    pub level_starts: Vec<usize>,
}

impl Trail {
    pub fn load(&mut self, layout: &Layout) {
        self.values.clear();
        self.values.resize(layout.variables(), Value::Open);
        self.values[NO_CELL as usize] = Value::False;
        if self.origins.len() < layout.variables() {
            self.origins.resize(
                layout.variables(),
                Origin {
                    level: 0,
                    reason: Reason::Given,
                },
            );
        }
        if self.room.len() < layout.variables() {
            self.room.resize(layout.variables(), Fact(0));
        }
        self.len = 0;
        self.level_starts.clear();
        self.head = 0;
    }

    /// Opens every variable that is on the trail.
    pub fn clear(&mut self) {
        self.room[..self.len]
            .iter()
            .for_each(|fact| self.values[fact.var() as usize] = Value::Open);
        (self.len, self.head) = (0, 0);
        self.level_starts.clear();
    }

    pub fn facts(&self) -> &[Fact] {
        &self.room[..self.len]
    }

    /// Moves a fact that is still set to an earlier place.
    pub fn keep(&mut self, fact: Fact, place: usize) {
        self.room[place] = fact;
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

    /// How many facts going back to `level` would undo.
    pub fn facts_above(&self, level: u32) -> usize {
        self.level_starts
            .get(level as usize)
            .map_or(0, |start| self.len - start)
    }

    #[inline(always)]
    pub fn set(&mut self, fact: Fact, reason: Reason) {
        self.values[fact.var() as usize] = fact.value();
        self.origins[fact.var() as usize] = Origin {
            level: self.level(),
            reason,
        };
        self.room[self.len] = fact;
        self.len += 1;
    }

    /// Sets a fact that holds in every remaining solution, wherever the search happens to be.
    pub fn set_for_good(&mut self, fact: Fact) {
        self.set(fact, Reason::Given);
        self.origins[fact.var() as usize].level = 0;
    }

    /// Sets `fact` unless it is set already. Fails if its opposite is.
    #[inline(always)]
    pub fn imply(&mut self, fact: Fact, reason: Reason) -> Result<(), Clash> {
        if self.is_true(!fact) {
            return Err(Clash { fact, reason });
        }
        self.set_if_open(fact, reason);
        Ok(())
    }

    /// Whether a variable is open is hard to predict, so the writes are always made, and kept or
    /// not.
    #[inline(always)]
    pub fn set_if_open(&mut self, fact: Fact, reason: Reason) {
        let (level, value) = (self.level(), &mut self.values[fact.var() as usize]);
        let is_open = *value == Value::Open;
        *value = select_unpredictable(is_open, fact.value(), *value);
        self.origins[select_unpredictable(is_open, fact.var(), NO_CELL) as usize] =
            Origin { level, reason };
        self.room[self.len] = fact;
        self.len += usize::from(is_open);
    }
}

/// `reason` calls for `fact`, but its opposite holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clash {
    pub fact: Fact,
    pub reason: Reason,
}
