//! Credits the live words of a node to its candidates, once for all its colourings.

use fearless_simd::{Level, dispatch};

use super::halves::Halves;
use super::row::{SLOTS, index};
use crate::base::bits::members;
use crate::garden::native::branch_and_bound::node::Picks;
use crate::garden::native::branch_and_bound::words::{Live, Words};

/// The weight of one term. Halves of it are exact, and shares lose little by rounding up.
pub(super) const TERM_WEIGHT: i16 = 4;

/// A weight that counts only in the colourings that give the `asked` picks certain colours.
#[derive(Clone, Copy, Default)]
pub(super) struct Credit<P> {
    pub weight: i16,
    /// The candidate that it belongs to, if any.
    pub slot: u8,
    pub asked: P,
    /// Those of `asked` that must be green, or else all red while the rest are green.
    pub green: P,
}

/// What each slot is credited with, whatever the colouring.
pub(super) struct Sums {
    pub shares: [i32; SLOTS],
    pub halves: Halves,
    /// The weight of its singles, met or not. This only helps to order the candidates.
    pub singles: [i32; SLOTS],
}

pub(super) struct Credits<P> {
    /// The words that miss no site.
    pub complete: Vec<Credit<P>>,
    /// What a candidate kills of a complete word.
    pub losses: Vec<Credit<P>>,
    /// The words that miss one site, each turned so that this site is green.
    pub singles: Vec<Credit<P>>,
    pub sums: Sums,
    /// The number of candidates.
    pub slots: usize,
    /// For each site that is a candidate, its slot.
    slot_of: [u8; SLOTS],
}

impl<P: Picks> Credits<P> {
    pub fn new() -> Self {
        Self {
            complete: Vec::new(),
            losses: Vec::new(),
            singles: Vec::new(),
            sums: Sums {
                shares: [0; SLOTS],
                halves: Halves::new(),
                singles: [0; SLOTS],
            },
            slots: 0,
            slot_of: [0; SLOTS],
        }
    }

    /// Starts afresh with the `live` words of a node whose candidates are `sites`.
    pub fn gather(
        &mut self,
        level: Level,
        words: &Words<P>,
        live: &[Live<P>],
        sites: &[u8],
        most_partners: usize,
    ) {
        self.complete.clear();
        self.losses.clear();
        self.singles.clear();
        self.slots = sites.len();
        for (slot, &site) in sites.iter().enumerate() {
            self.slot_of[index(site)] = slot as u8;
        }
        dispatch!(level, simd => {
            self.sums.shares = [0; SLOTS];
            self.sums.singles = [0; SLOTS];
            self.sums.halves.reset(sites.len(), most_partners);
            self.add_all(words, live, sites);
            self.sums.halves.rank(simd, sites.len());
        });
    }

    #[inline(always)]
    fn add_all(&mut self, words: &Words<P>, live: &[Live<P>], sites: &[u8]) {
        for live in live {
            let word = live.word as usize;
            let missing_green = live.missing & words.green_sites[word];
            let missing_other = live.missing ^ missing_green;
            if live.missing == 0 {
                self.add_complete(live, &words.killed_by_word[word], sites);
            } else if live.missing & (live.missing - 1) == 0 {
                self.add_single(live, missing_green);
            } else if missing_green != 0 && missing_other != 0 {
                let green = index(self.lowest_slot(missing_green));
                let red = index(self.lowest_slot(missing_other));
                self.sums.halves.add(green, red, weight(live.terms) / 2);
            } else {
                self.add_shares(live);
            }
        }
    }

    /// Few candidates kill anything, and which is hard to predict. So a loss is always written, and
    /// then counted or not.
    #[inline(always)]
    fn add_complete(&mut self, live: &Live<P>, killed: &[u64; SLOTS], sites: &[u8]) {
        let whole = Credit {
            weight: weight(live.terms),
            slot: 0,
            asked: live.asked,
            green: live.green,
        };
        self.complete.push(whole);
        let mut count = self.losses.len();
        self.losses.resize(count + sites.len(), Credit::default());
        let losses = self.losses.as_mut_slice();
        for (slot, &site) in (0..).zip(sites) {
            let weight = weight(live.terms & killed[index(site)]);
            losses[count] = Credit {
                weight,
                slot,
                ..whole
            };
            count += usize::from(weight != 0);
        }
        self.losses.truncate(count);
    }

    #[inline(always)]
    fn add_single(&mut self, live: &Live<P>, missing_green: u64) {
        let swapped = P::from_bits(live.green.bits() ^ live.asked.bits());
        let single = Credit {
            weight: weight(live.terms),
            slot: self.lowest_slot(live.missing),
            asked: live.asked,
            green: if missing_green == 0 {
                swapped
            } else {
                live.green
            },
        };
        self.sums.singles[index(single.slot)] += i32::from(single.weight);
        self.singles.push(single);
    }

    #[inline(always)]
    fn add_shares(&mut self, live: &Live<P>) {
        let share = (weight(live.terms) as u32).div_ceil(live.missing.count_ones());
        for site in members(live.missing) {
            self.sums.shares[index(self.slot_of[site])] += share as i32;
        }
    }

    /// The slot of the lowest of some candidates.
    #[inline(always)]
    fn lowest_slot(&self, sites: u64) -> u8 {
        self.slot_of[index(sites.trailing_zeros() as u8)]
    }
}

/// The weight of some terms of a word.
#[inline(always)]
fn weight(terms: u64) -> i16 {
    TERM_WEIGHT * terms.count_ones() as i16
}
