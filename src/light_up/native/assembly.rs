//! One solution of a board, put together from the solutions of its parts.

use std::ops::Range;

/// The bulbs that every solution has, and then those of each part in turn.
#[derive(Default)]
pub(super) struct Assembly {
    bulbs: Vec<usize>,
    /// Where each part's bulbs start, and where those of the last part end.
    starts: Vec<usize>,
    /// The memory of [`Assembly::with_part`].
    variant: Vec<usize>,
}

impl Assembly {
    pub fn clear(&mut self) {
        self.bulbs.clear();
        self.starts.clear();
    }

    /// Adds a bulb that every solution has. It must come before the parts.
    pub fn push_settled(&mut self, bulb: usize) {
        self.bulbs.push(bulb);
    }

    pub fn push_part(&mut self, bulbs: impl Iterator<Item = usize>) {
        if self.starts.is_empty() {
            self.starts.push(self.bulbs.len());
        }
        self.bulbs.extend(bulbs);
        self.starts.push(self.bulbs.len());
    }

    /// In no order.
    pub fn bulbs(&self) -> &[usize] {
        &self.bulbs
    }

    pub fn part(&self, part: usize) -> &[usize] {
        &self.bulbs[self.range_of(part)]
    }

    pub fn replace_part(&mut self, part: usize, bulbs: impl Iterator<Item = usize>) {
        let old_len = self.bulbs.len();
        self.bulbs.splice(self.range_of(part), bulbs);
        for start in &mut self.starts[part + 1..] {
            *start = *start + self.bulbs.len() - old_len;
        }
    }

    /// The solution that has other bulbs in one part. This one stays as it is.
    pub fn with_part(&mut self, part: usize, bulbs: impl Iterator<Item = usize>) -> &[usize] {
        let Range { start, end } = self.range_of(part);
        self.variant.clear();
        self.variant.extend_from_slice(&self.bulbs[..start]);
        self.variant.extend_from_slice(&self.bulbs[end..]);
        self.variant.extend(bulbs);
        &self.variant
    }

    /// The solution that has these bulbs as well, for a search that takes the board unsplit.
    pub fn with_rest(&mut self, bulbs: impl Iterator<Item = usize>) -> &[usize] {
        self.variant.clear();
        self.variant.extend_from_slice(&self.bulbs);
        self.variant.extend(bulbs);
        &self.variant
    }

    /// Gives the bulbs away in row-major order, and keeps `spare` as the memory for the next.
    pub fn take_sorted(&mut self, spare: Vec<usize>) -> Vec<usize> {
        self.bulbs.sort_unstable();
        std::mem::replace(&mut self.bulbs, spare)
    }

    fn range_of(&self, part: usize) -> Range<usize> {
        self.starts[part]..self.starts[part + 1]
    }
}
