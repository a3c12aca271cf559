//! Orders variables by their part in recent conflicts (VSIDS).
//!
//! Only variables that have been in a conflict are in the heap, so an easy board pays nothing for
//! it.

use crate::light_up::native::propagation::layout::Var;

#[derive(Clone, Copy, Default)]
struct Priority {
    score: f32,
    /// The place in the heap, counted from 1; 0 when outside it.
    place: u32,
}

#[derive(Default)]
pub(crate) struct Activity {
    priorities: Vec<Priority>,
    heap: Vec<Var>,
    /// The variables with a score.
    scored: Vec<Var>,
    increment: f32,
}

impl Activity {
    const GROWTH: f32 = 1.0 / 0.95;
    const RESCALE_AT: f32 = 1e18;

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
        self.increment *= Self::GROWTH;
        if self.increment < Self::RESCALE_AT {
            return;
        }
        self.increment /= Self::RESCALE_AT;
        // A score that has become negligible is dropped. That keeps this loop and the heap small.
        let queued = std::mem::take(&mut self.heap);
        self.scored.retain(|&var| {
            let score = self.priorities[var as usize].score / Self::RESCALE_AT;
            let matters = score > 1.0 / Self::RESCALE_AT;
            self.priorities[var as usize] = Priority {
                score: if matters { score } else { 0.0 },
                place: 0,
            };
            matters
        });
        queued.into_iter().for_each(|var| self.reopen(var));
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

    pub fn pop(&mut self) -> Option<Var> {
        let top = *self.heap.first()?;
        let last = self.heap.pop()?;
        self.priorities[top as usize].place = 0;
        if top != last {
            self.sift_down(last);
        }
        Some(top)
    }

    fn score(&self, var: Var) -> f32 {
        self.priorities[var as usize].score
    }

    fn put(&mut self, index: usize, var: Var) {
        self.heap[index] = var;
        self.priorities[var as usize].place = index as u32 + 1;
    }

    fn sift_up(&mut self, mut index: usize, var: Var) {
        let score = self.score(var);
        while index > 0 && self.score(self.heap[(index - 1) / 2]) < score {
            self.put(index, self.heap[(index - 1) / 2]);
            index = (index - 1) / 2;
        }
        self.put(index, var);
    }

    fn sift_down(&mut self, var: Var) {
        let score = self.score(var);
        let mut index = 0;
        while let Some(&left) = self.heap.get(2 * index + 1) {
            let right = *self.heap.get(2 * index + 2).unwrap_or(&left);
            let child = 2 * index + 1 + usize::from(self.score(right) > self.score(left));
            if self.score(self.heap[child]) <= score {
                break;
            }
            self.put(index, self.heap[child]);
            index = child;
        }
        self.put(index, var);
    }
}
