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

    #[inline(always)]
    pub fn insert(&mut self, vectors: &[S::u64s]) -> Mask {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let none = S::u64s::splat(self.simd, 0);
        let (mut all, mut sum, mut weighted) = (none, none, none);
        // Fletcher's checksum with a shift, which has no slow multiplication in its loop.
        for &vector in vectors {
            all |= vector;
            sum += vector;
            weighted = (weighted ^ (weighted >> 7)) + (sum ^ (sum >> 29));
        }
        if !any::<S>(all) {
            return Mask::EMPTY;
        }
        let new = Mask((self.vectors.len() / self.len) as u32);
        let known = *self
            .by_hash
            .entry(FxBuildHasher.hash_one((sum * ODD + weighted).as_slice()))
            .or_insert(new);
        if known != new {
            let mut difference = none;
            for (&ours, &theirs) in self.get(known).iter().zip(vectors) {
                difference |= ours ^ theirs;
            }
            if !any::<S>(difference) {
                return known;
            }
        }
        self.vectors.extend_from_slice(vectors);
        new
    }
}

#[inline(always)]
pub(super) fn any<S: Simd>(lanes: S::u64s) -> bool {
    lanes.simd_eq(0).any_false()
}
