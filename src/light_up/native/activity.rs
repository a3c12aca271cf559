//! Ranks variables by their part in recent conflicts (VSIDS).
//!
//! Only variables that have been in a conflict are in the heap, so an easy board pays nothing for it.

use super::layout::Var;

#[derive(Clone, Copy, Default)]
struct Rank {
    score: f32,
    /// The place in the heap, counted from 1; 0 when outside it.
    place: u32,
}

#[derive(Default)]
pub(super) struct Activity {
    ranks: Vec<Rank>,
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
            self.ranks[var as usize] = Rank::default();
        }
        if self.ranks.len() < variables {
            self.ranks.resize(variables, Rank::default());
        }
        self.heap.clear();
        self.increment = 1.0;
    }

    pub fn bump(&mut self, var: Var) {
        let rank = &mut self.ranks[var as usize];
        if rank.score == 0.0 {
            self.scored.push(var);
        }
        rank.score += self.increment;
        if let Some(index) = rank.place.checked_sub(1) {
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
            let score = self.ranks[var as usize].score / Self::RESCALE_AT;
            let matters = score > 1.0 / Self::RESCALE_AT;
            self.ranks[var as usize] = Rank { score: if matters { score } else { 0.0 }, place: 0 };
            matters
        });
        queued.into_iter().for_each(|var| self.reopen(var));
    }

    /// Offers a variable that has become open again.
    #[inline]
    pub fn reopen(&mut self, var: Var) {
        let rank = self.ranks[var as usize];
        if rank.score > 0.0 && rank.place == 0 {
            self.heap.push(var);
            self.sift_up(self.heap.len() - 1, var);
        }
    }

    pub fn pop(&mut self) -> Option<Var> {
        let top = *self.heap.first()?;
        let last = self.heap.pop()?;
        self.ranks[top as usize].place = 0;
        if top != last {
            self.sift_down(last);
        }
        Some(top)
    }

    fn score(&self, var: Var) -> f32 {
        self.ranks[var as usize].score
    }

    fn put(&mut self, index: usize, var: Var) {
        self.heap[index] = var;
        self.ranks[var as usize].place = index as u32 + 1;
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
