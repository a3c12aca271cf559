//! Orders variables by their part in recent conflicts (VSIDS: Moskewicz et al., "Chaff", 2001).
//!
//! Each conflict adds to the *score* of its variables, and a little more than the conflict before
//! it did. Only variables that have been in a conflict are in the heap, so an easy board pays
//! nothing for it.

use crate::light_up::native::propagation::Var;

/// A conflict is worth 95% of the next one, as in MiniSat.
const GROWTH: f32 = 1.0 / 0.95;
/// All scores are divided by this once the increment reaches it, long before an `f32` overflows.
const RESCALE_AT: f32 = 1e18;

#[derive(Clone, Copy, Default)]
struct Priority {
    score: f32,
    /// The place in the heap, counted from 1; 0 when outside it.
    place: u32,
}

#[derive(Default)]
pub(super) struct Activity {
    priorities: Vec<Priority>,
    /// A binary heap, with the highest score first.
    heap: Vec<Var>,
    /// The variables with a score.
    scored: Vec<Var>,
    /// What the next conflict adds to a score.
    increment: f32,
}

impl Activity {
    /// Forgets all scores.
    pub fn reset(&mut self, variables: usize) {
        for var in self.scored.drain(..) {
            self.priorities[var as usize] = Priority::default();
        }
        if self.priorities.len() < variables {
            self.priorities.resize(variables, Priority::default());
        }
        self.heap.clear();
        self.increment = 1.0;
    }

    pub fn bump(&mut self, var: Var) {
        let priority = &mut self.priorities[var as usize];
        if priority.score == 0.0 {
            self.scored.push(var);
        }
        priority.score += self.increment;
        if let Some(index) = priority.place.checked_sub(1) {
            self.sift_up(index as usize, var);
        }
    }

    /// Makes later conflicts count for more than earlier ones.
    pub fn age(&mut self) {
        self.increment *= GROWTH;
        if self.increment >= RESCALE_AT {
            self.rescale();
        }
    }

    /// Offers a variable that has become open again.
    #[inline]
    pub fn reopen(&mut self, var: Var) {
        let priority = self.priorities[var as usize];
        if priority.score > 0.0 && priority.place == 0 {
            self.heap.push(var);
            self.sift_up(self.heap.len() - 1, var);
        }
    }

    /// Takes the variable with the highest score.
    pub fn pop(&mut self) -> Option<Var> {
        let top = *self.heap.first()?;
        let last = self.heap.pop()?;
        self.priorities[top as usize].place = 0;
        if top != last {
            self.sift_down(last);
        }
        Some(top)
    }

    /// A score that has become negligible is dropped, which keeps this loop and the heap small.
    fn rescale(&mut self) {
        self.increment /= RESCALE_AT;
        for &var in &self.scored {
            let score = self.priorities[var as usize].score / RESCALE_AT;
            let score = if score > 1.0 / RESCALE_AT { score } else { 0.0 };
            self.priorities[var as usize] = Priority { score, place: 0 };
        }
        self.scored
            .retain(|&var| self.priorities[var as usize].score > 0.0);
        for var in std::mem::take(&mut self.heap) {
            self.reopen(var);
        }
    }

    fn score(&self, var: Var) -> f32 {
        self.priorities[var as usize].score
    }

    fn put(&mut self, index: usize, var: Var) {
        self.heap[index] = var;
        self.priorities[var as usize].place = index as u32 + 1;
    }

    /// Puts a variable at `index`, or as far above as its score deserves.
    fn sift_up(&mut self, mut index: usize, var: Var) {
        let score = self.score(var);
        while index > 0 {
            let parent = (index - 1) / 2;
            if self.score(self.heap[parent]) >= score {
                break;
            }
            self.put(index, self.heap[parent]);
            index = parent;
        }
        self.put(index, var);
    }

    /// Puts a variable at the top, or as far below as its score deserves.
    fn sift_down(&mut self, var: Var) {
        let score = self.score(var);
        let mut index = 0;
        while let Some(child) = self.higher_child(index) {
            if self.score(self.heap[child]) <= score {
                break;
            }
            self.put(index, self.heap[child]);
            index = child;
        }
        self.put(index, var);
    }

    fn higher_child(&self, index: usize) -> Option<usize> {
        let first = 2 * index + 1;
        let left = *self.heap.get(first)?;
        let right = *self.heap.get(first + 1).unwrap_or(&left);
        Some(first + usize::from(self.score(right) > self.score(left)))
    }
}
