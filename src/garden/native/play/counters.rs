//! A counter in each lane, stored digit by digit (a bit-sliced adder).
//!
//! One vector holds the lowest binary digit of many lanes, the next vector the next digit, and so
//! on. So a few bitwise operations add to all those lanes at once.

use fearless_simd::prelude::*;

use super::masks::any;

/// Enough binary digits for the cells of the largest garden.
const DIGITS: usize = 18;

/// The highest count of any lane.
pub(crate) struct Highest {
    pub count: usize,
    /// The lanes that have it, 64 to a word.
    pub lanes: Vec<u64>,
}

pub(super) struct Counters<S: Simd> {
    simd: S,
    /// For each vector of lanes, its digits from the lowest up.
    counts: Vec<[S::u64s; DIGITS]>,
    /// All that has been added, which no lane can exceed.
    total: usize,
}

impl<S: Simd> Counters<S> {
    pub fn new(simd: S) -> Self {
        Self {
            simd,
            counts: Vec::new(),
            total: 0,
        }
    }

    #[inline(always)]
    pub fn reset(&mut self, vectors: usize) {
        self.total = 0;
        self.counts.clear();
        self.counts
            .resize(vectors, [S::u64s::splat(self.simd, 0); DIGITS]);
    }

    /// Adds `amount` in the given lanes.
    #[inline(always)]
    pub fn add(&mut self, lanes: &[S::u64s], amount: u32) {
        self.total += amount as usize;
        let places = amount.trailing_zeros() as usize..self.digits();
        for (digits, &lanes) in self.counts.iter_mut().zip(lanes) {
            if !any::<S>(lanes) {
                continue;
            }
            let mut carry = S::u64s::splat(self.simd, 0);
            for (place, digit) in places.clone().zip(&mut digits[places.clone()]) {
                let added = lanes & u64::from(amount >> place & 1).wrapping_neg();
                let partial_sum = *digit ^ added;
                let next_carry = (*digit & added) | (carry & partial_sum);
                *digit = partial_sum ^ carry;
                carry = next_carry;
            }
        }
    }

    /// The digits in use. All higher ones are 0 in every lane.
    fn digits(&self) -> usize {
        DIGITS.min((usize::BITS - self.total.leading_zeros()) as usize)
    }

    /// From the highest digit down, the leaders with a 0 drop out if any leader has a 1.
    #[inline(always)]
    pub fn highest(&self) -> Highest {
        let mut leaders = vec![S::u64s::splat(self.simd, u64::MAX); self.counts.len()];
        let mut most = 0;
        for place in (0..self.digits()).rev() {
            let mut ahead = S::u64s::splat(self.simd, 0);
            for (&leaders, digits) in leaders.iter().zip(&self.counts) {
                ahead |= leaders & digits[place];
            }
            if any::<S>(ahead) {
                most |= 1 << place;
                for (leaders, digits) in leaders.iter_mut().zip(&self.counts) {
                    *leaders &= digits[place];
                }
            }
        }
        let words = leaders.iter().flat_map(|vector| vector.as_slice());
        Highest {
            count: most,
            lanes: words.copied().collect(),
        }
    }
}
