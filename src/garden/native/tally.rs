//! A counter in each lane, stored digit by digit (a bit-sliced adder).
//!
//! An addition touches only the lowest digits, and notes the lanes that overflow them. No lane can do
//! that twice within as many additions as those digits can count, so the notes are carried into the
//! higher digits just that often.

use fearless_simd::prelude::*;

const LOW_DIGITS: usize = 4;
/// With the low digits, enough for the cells of the largest garden.
const HIGH_DIGITS: usize = 14;

pub(super) struct Tally<S: Simd> {
    low: [S::u64s; LOW_DIGITS],
    overflow: S::u64s,
    high: [S::u64s; HIGH_DIGITS],
    additions: u32,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let none = S::u64s::splat(simd, 0);
        Self { low: [none; LOW_DIGITS], overflow: none, high: [none; HIGH_DIGITS], additions: 0 }
    }

    /// Adds one in the given lanes.
    #[inline(always)]
    pub fn add(&mut self, lanes: S::u64s) {
        self.overflow |= ripple::<S>(&mut self.low, lanes);
        self.additions += 1;
        if self.additions == 1 << LOW_DIGITS {
            self.carry();
        }
    }

    #[inline(always)]
    fn carry(&mut self) {
        ripple::<S>(&mut self.high, self.overflow);
        self.overflow &= 0;
        self.additions = 0;
    }

    /// The highest count, and the lanes that have it.
    #[inline(always)]
    pub fn highest(mut self) -> (usize, S::u64s) {
        self.carry();
        let (mut most, mut leaders) = (0, !self.overflow);
        for ones in self.high.into_iter().rev().chain(self.low.into_iter().rev()) {
            most *= 2;
            if any::<S>(leaders & ones) {
                most += 1;
                leaders &= ones;
            }
        }
        (most, leaders)
    }
}

#[inline(always)]
pub(super) fn any<S: Simd>(lanes: S::u64s) -> bool {
    lanes.simd_eq(0).any_false()
}

/// Returns the lanes that overflow.
#[inline(always)]
fn ripple<S: Simd>(digits: &mut [S::u64s], mut carry: S::u64s) -> S::u64s {
    for digit in digits {
        (*digit, carry) = (*digit ^ carry, *digit & carry);
    }
    carry
}
