//! A set of small numbers in a fixed number of words.
//!
//! The loops are plain because an adaptor that is not inlined loses the vector instructions, and
//! takes several times as long.

use std::ops::{BitAnd, BitOr, BitOrAssign, SubAssign};

const WORD_BITS: usize = u64::BITS as usize;

#[derive(Clone, Copy)]
pub(super) struct Bitset<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bitset<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The set of one member, or the empty one if that is too large.
    #[inline(always)]
    pub fn of(member: usize) -> Self {
        let mut set = Self::EMPTY;
        for word in 0..WORDS {
            set.0[word] = u64::from(word == member / WORD_BITS) << (member % WORD_BITS);
        }
        set
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.0[member / WORD_BITS] |= 1 << (member % WORD_BITS);
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let mut all = 0;
        for word in 0..WORDS {
            all |= self.0[word];
        }
        all == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        let mut len = 0;
        for word in 0..WORDS {
            len += self.0[word].count_ones();
        }
        len
    }

    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        self.into_iter().next()
    }

    /// This set or the empty one, without a branch that would be hard to predict.
    #[inline(always)]
    pub fn only_if(self, condition: bool) -> Self {
        let mask = u64::from(condition).wrapping_neg();
        self & Self([mask; WORDS])
    }

    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = join(self.0[word], other.0[word]);
        }
        self
    }
}

impl<const WORDS: usize> BitAnd for Bitset<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl<const WORDS: usize> BitOr for Bitset<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, u64::bitor)
    }
}

impl<const WORDS: usize> BitOrAssign for Bitset<WORDS> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> SubAssign for Bitset<WORDS> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = self.zip(other, |own, other| own & !other);
    }
}

/// The members of a set, in rising order.
pub(super) struct Members<const WORDS: usize> {
    words: [u64; WORDS],
    index: usize,
    /// What is left of the word at that index.
    word: u64,
}

impl<const WORDS: usize> IntoIterator for Bitset<WORDS> {
    type Item = usize;
    type IntoIter = Members<WORDS>;

    #[inline(always)]
    fn into_iter(self) -> Members<WORDS> {
        Members {
            words: self.0,
            index: 0,
            word: self.0[0],
        }
    }
}

impl<const WORDS: usize> Iterator for Members<WORDS> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.index += 1;
            self.word = *self.words.get(self.index)?;
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(WORD_BITS * self.index + bit)
    }
}
