//! Sets of lanes, one bit a lane, stored once each and known by number.
//!
//! Two equal masks nearly always get one number. Where a hash collides they get two, which costs a
//! little time and nothing else.

use std::hash::BuildHasher;

use fearless_simd::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Mask(u32);

impl Mask {
    /// No lane. The empty mask never has another number.
    pub const EMPTY: Self = Self(0);
}

pub(super) struct Masks<S: Simd> {
    simd: S,
    /// The vectors in one mask.
    len: usize,
    vectors: Vec<S::u64s>,
    by_hash: FxHashMap<u64, Mask>,
}

impl<S: Simd> Masks<S> {
    /// Room for the masks of an ordinary garden. What is never used is never paged in.
    const EXPECTED: usize = 1024;

    pub fn new(simd: S) -> Self {
        Self {
            simd,
            len: 0,
            vectors: Vec::new(),
            by_hash: FxHashMap::default(),
        }
    }

    /// Forgets all masks, and takes new ones of `len` vectors.
    #[inline(always)]
    pub fn reset(&mut self, len: usize) {
        self.len = len;
        self.vectors.clear();
        self.vectors.reserve(Self::EXPECTED * len);
        self.vectors.resize(len, S::u64s::splat(self.simd, 0));
        self.by_hash.clear();
        self.by_hash.reserve(Self::EXPECTED * 3 / 4);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.vectors.as_slice())
    }

    #[inline(always)]
    pub fn get(&self, mask: Mask) -> &[S::u64s] {
        &self.vectors[mask.0 as usize * self.len..][..self.len]
    }

    /// The number of the mask with these lanes, which is stored if it is new.
    #[inline(always)]
    pub fn insert(&mut self, vectors: &[S::u64s]) -> Mask {
        let Some(hash) = self.hash_unless_empty(vectors) else {
            return Mask::EMPTY;
        };
        let new = Mask((self.vectors.len() / self.len) as u32);
        let known = *self.by_hash.entry(hash).or_insert(new);
        if known != new && self.has_lanes(known, vectors) {
            return known;
        }
        self.vectors.extend_from_slice(vectors);
        new
    }

    /// Fletcher's checksum with shifts, which has no slow multiplication in its loop.
    #[inline(always)]
    fn hash_unless_empty(&self, vectors: &[S::u64s]) -> Option<u64> {
        /// An odd number with no pattern in its bits: 2^64 over the golden ratio.
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        let none = S::u64s::splat(self.simd, 0);
        let mut union = none;
        let mut sum = none;
        let mut weighted = none;
        for &vector in vectors {
            union |= vector;
            sum += vector;
            weighted = (weighted ^ (weighted >> 7)) + (sum ^ (sum >> 29));
        }
        if !any::<S>(union) {
            return None;
        }
        Some(FxBuildHasher.hash_one((sum * MIXER + weighted).as_slice()))
    }

    #[inline(always)]
    fn has_lanes(&self, mask: Mask, vectors: &[S::u64s]) -> bool {
        let mut difference = S::u64s::splat(self.simd, 0);
        for (&ours, &theirs) in self.get(mask).iter().zip(vectors) {
            difference |= ours ^ theirs;
        }
        !any::<S>(difference)
    }
}

#[inline(always)]
pub(super) fn any<S: Simd>(lanes: S::u64s) -> bool {
    lanes.simd_eq(0).any_false()
}
