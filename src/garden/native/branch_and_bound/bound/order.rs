//! The order in which a node's candidates are tried.
//!
//! The sites of the goal's quorum must come first until it is filled. Beyond that, any order is
//! exact. Strong sites go early, so that the later children have only weak ones and fail quickly.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x8};

use super::credits::Sums;
use super::row::{SLOTS, index};
use crate::garden::native::branch_and_bound::node::Goal;

/// A key ends in the bits of its slot, so no two are equal.
const SLOT_BITS: u32 = SLOTS.ilog2();
/// What a site gains if the quorum prefers it. It is more than any promise, and fits in a key.
const PREFERRED: i32 = 1 << 24;
const KEYS_PER_VECTOR: usize = 8;

pub(super) struct Order {
    slots: [u8; SLOTS],
    len: usize,
}

impl Order {
    pub fn new() -> Self {
        Self {
            slots: [0; SLOTS],
            len: 0,
        }
    }

    /// The slots, from the first to be tried.
    pub fn slots(&self) -> &[u8] {
        &self.slots[..self.len]
    }

    /// Orders `sites`, which are the candidates of a node with `depth` picks.
    pub fn arrange(&mut self, level: Level, sums: &Sums, sites: &[u8], depth: usize, goal: Goal) {
        let likely_partners = goal.picks_left(depth).div_ceil(2);
        let mut keys = [0; SLOTS];
        for (slot, &site) in (0..SLOTS).zip(sites) {
            let halves = sums.halves.largest(slot).take(likely_partners);
            let halves: i32 = halves.map(i32::from).sum();
            let promise = (sums.singles[slot] + sums.shares[slot] + halves).min(PREFERRED - 1);
            let preference = PREFERRED * i32::from(goal.quorum.prefers(index(site), depth));
            keys[slot] = (promise + preference) << SLOT_BITS | slot as i32;
        }
        self.len = sites.len();
        dispatch!(level, simd => self.sort_by_falling(simd, &keys));
    }

    /// A slot's place is the number of larger keys. Counting those takes no branches, which makes
    /// it quicker than a sort. The keys past the last slot are 0, and so never larger.
    #[inline(always)]
    fn sort_by_falling<S: Simd>(&mut self, simd: S, keys: &[i32; SLOTS]) {
        let padded = &keys[..self.len.next_multiple_of(KEYS_PER_VECTOR)];
        for (slot, &key) in (0..).zip(&keys[..self.len]) {
            let mut larger = 0;
            for others in padded.chunks_exact(KEYS_PER_VECTOR) {
                let is_larger = i32x8::from_slice(simd, others).simd_gt(key);
                larger += is_larger.to_bitmask().count_ones();
            }
            self.slots[index(larger as u8)] = slot;
        }
    }
}
