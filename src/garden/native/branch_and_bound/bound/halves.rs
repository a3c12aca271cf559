//! What two candidates earn if they are used in different colours.

use fearless_simd::prelude::*;

use super::row::{LANES, Row, SLOTS};

/// A number for each slot.
type BySlot = [Row; SLOTS / LANES];

const ZEROS: BySlot = [Row::ZERO; SLOTS / LANES];

pub(super) struct Halves {
    /// For two slots, the halves that each gets from their common pairs. It is symmetric.
    between: [BySlot; SLOTS],
    /// Each slot's largest entry of `between`, then its second largest, and so on.
    ranked: [BySlot; SLOTS],
    /// How many ranks are in use: the most partners that a site can have.
    ranks: usize,
}

impl Halves {
    pub fn new() -> Self {
        Self {
            between: [ZEROS; SLOTS],
            ranked: [ZEROS; SLOTS],
            ranks: 0,
        }
    }

    #[inline(always)]
    pub fn reset(&mut self, slots: usize, most_partners: usize) {
        self.ranks = most_partners;
        if most_partners > 0 {
            self.between[..slots].fill(ZEROS);
        }
    }

    /// Gives `half` to each of two slots.
    #[inline(always)]
    pub fn add(&mut self, first: usize, second: usize, half: i16) {
        let sum = self.between[first][second / LANES].0[second % LANES].saturating_add(half);
        self.between[first][second / LANES].0[second % LANES] = sum;
        self.between[second][first / LANES].0[first % LANES] = sum;
    }

    /// Finds the largest halves of each slot. Here a lane is a slot, and not a colouring.
    #[inline(always)]
    pub fn rank<S: Simd>(&mut self, simd: S, slots: usize) {
        if self.ranks == 0 {
            return;
        }
        let ranked = &mut self.ranked[..self.ranks];
        ranked.fill(ZEROS);
        for row in 0..slots.min(SLOTS).div_ceil(LANES) {
            for partner in &self.between[..slots] {
                let mut halves = partner[row].get(simd);
                for rank in ranked.iter_mut() {
                    halves = rank[row].keep_larger(halves);
                }
            }
        }
    }

    /// What a slot earns from its best partners, in falling order.
    #[inline(always)]
    pub fn largest(&self, slot: usize) -> impl Iterator<Item = i16> {
        self.ranked[..self.ranks]
            .iter()
            .map(move |rank| rank[slot / LANES].0[slot % LANES])
    }
}
