//! Sixteen numbers side by side, and the tables that hold something for each candidate.

use fearless_simd::i16x16;
use fearless_simd::prelude::*;

use crate::garden::Garden;

pub(super) const LANES: usize = 16;
/// The length of a table with an entry for each candidate.
pub(super) const SLOTS: usize = Garden::MAX_SITES;

/// A slot or a site as an index. The remainder changes nothing, but saves a check of the range.
#[inline(always)]
pub(super) fn index(slot: u8) -> usize {
    usize::from(slot) % SLOTS
}

/// A row as the instruction set `S` computes with it.
pub(super) type Vector<S> = i16x16<S>;

/// A vector in memory. It names no instruction set, so what merely holds it is compiled only once.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Row(pub [i16; LANES]);

impl Row {
    pub const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> Vector<S> {
        Vector::simd_from(simd, self.0)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, vector: Vector<S>) {
        self.0 = vector.into();
    }

    /// Adds in each lane, and stops at the largest `i16`.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, vector: Vector<S>) {
        self.set(self.get(vector.simd).saturating_add(vector));
    }

    /// Keeps the larger number in each lane, and returns the smaller. Passing a vector down a list
    /// of rows in this way keeps the largest values of each lane there, in falling order.
    #[inline(always)]
    pub fn keep_larger<S: Simd>(&mut self, vector: Vector<S>) -> Vector<S> {
        let held = self.get(vector.simd);
        self.set(held.max(vector));
        held.min(vector)
    }
}
