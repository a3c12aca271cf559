//! The bound itself, for a group of up to sixteen colourings: one in each lane.
//!
//! A candidate's loss is added to what it must beat, its *bar*, and not taken from its bound. So
//! nothing is ever subtracted from a sum that may have stopped at the largest `i16`.

use std::ops::BitOrAssign;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::credits::{Credit, Credits, Sums, TERM_WEIGHT};
use super::row::{LANES, Row, SLOTS, Vector, index};
use crate::garden::native::branch_and_bound::node::{Goal, Picks};

const GREEN: usize = 0;
const RED: usize = 1;

/// A lane holds this many picks, so a longer colouring is cut into *pieces*.
const PICKS_PER_PIECE: usize = i16::BITS as usize;
const MOST_PIECES: usize = SLOTS / PICKS_PER_PIECE;

/// The lanes in which a candidate may be the next pick, in each colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Survivors {
    pub green: u16,
    pub red: u16,
}

impl Survivors {
    pub const NONE: Self = Self { green: 0, red: 0 };

    #[inline(always)]
    fn any(self) -> bool {
        self.green | self.red != 0
    }
}

/// The slots that pass the bound in some colouring.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    /// As the next pick, with only later candidates after it.
    pub may_come_next: u64,
    /// As any pick from here on.
    pub may_be_used: u64,
}

impl BitOrAssign for Verdict {
    fn bitor_assign(&mut self, other: Self) {
        self.may_come_next |= other.may_come_next;
        self.may_be_used |= other.may_be_used;
    }
}

pub(super) struct Scores {
    /// The lanes that hold a colouring.
    lanes_in_use: u16,
    picks_left: usize,
    /// For each colour, the most doses that can follow the next pick.
    most_to_follow: [usize; 2],
    /// For each colour and n, all ones in the lanes that have more than n doses left.
    has_more_than: [[Row; SLOTS + 1]; 2],
    base: Row,
    /// For each slot and colour.
    scores: [[Row; 2]; SLOTS],
    /// For each slot, the most weight that does not beat the floor, plus the slot's loss.
    bars: [Row; SLOTS],
    /// For each colour, the best scores that [`Scores::sift`] has passed, in falling order.
    best: [[Row; SLOTS]; 2],
}

impl Scores {
    pub fn new() -> Self {
        Self {
            lanes_in_use: 0,
            picks_left: 0,
            most_to_follow: [0; 2],
            has_more_than: [[Row::ZERO; SLOTS + 1]; 2],
            base: Row::ZERO,
            scores: [[Row::ZERO; 2]; SLOTS],
            bars: [Row::ZERO; SLOTS],
            best: [[Row::ZERO; SLOTS]; 2],
        }
    }

    /// Works out the base, the scores and the bars, for some colourings of `depth` picks.
    pub fn work_out<P: Picks>(
        &mut self,
        level: Level,
        credits: &Credits<P>,
        colourings: &[P],
        depth: usize,
        goal: Goal,
    ) {
        self.lanes_in_use = u16::MAX >> (LANES - colourings.len());
        self.picks_left = goal.picks_left(depth);
        self.most_to_follow = [goal.greens, goal.reds].map(|doses| doses.min(self.picks_left - 1));
        dispatch!(level, simd => {
            self.count_doses_left(simd, colourings, goal.greens);
            self.start_from_sums(simd, &credits.sums, credits.slots, goal.floor);
            self.add_credits(simd, credits, colourings);
        });
    }

    #[inline(always)]
    fn count_doses_left<S: Simd, P: Picks>(&mut self, simd: S, colourings: &[P], greens: usize) {
        let mut greens_left = Row([greens as i16; LANES]);
        for (left, colouring) in greens_left.0.iter_mut().zip(colourings) {
            *left -= colouring.bits().count_ones() as i16;
        }
        let greens_left = greens_left.get(simd);
        let reds_left = Vector::splat(simd, self.picks_left as i16) - greens_left;
        for (colour, left) in [(GREEN, greens_left), (RED, reds_left)] {
            for (n, row) in (0..).zip(&mut self.has_more_than[colour][..=self.picks_left]) {
                row.set(ones_where(simd, left.simd_gt(n)));
            }
        }
    }

    /// Gives each slot its shares, a half for each dose of the other colour, and the floor's bar.
    #[inline(always)]
    fn start_from_sums<S: Simd>(&mut self, simd: S, sums: &Sums, slots: usize, floor: usize) {
        let winning_weight = TERM_WEIGHT as usize * (floor + 1);
        let bar = Vector::splat(simd, (winning_weight - 1).min(i16::MAX as usize) as i16);
        let [has_greens, has_reds] = &self.has_more_than;
        for slot in 0..slots.min(SLOTS) {
            let shares = Vector::splat(simd, sums.shares[slot].min(i16::MAX.into()) as i16);
            let mut green = shares;
            let mut red = shares;
            for (rank, half) in sums.halves.largest(slot).enumerate() {
                green = green.saturating_add(has_reds[rank].get(simd) & half);
                red = red.saturating_add(has_greens[rank].get(simd) & half);
            }
            self.scores[slot][GREEN].set(green);
            self.scores[slot][RED].set(red);
            self.bars[slot].set(bar);
        }
    }

    /// Adds what depends on the colours of the picks.
    #[inline(always)]
    fn add_credits<S: Simd, P: Picks>(&mut self, simd: S, credits: &Credits<P>, colourings: &[P]) {
        let group = Group::new(simd, colourings);
        let mut base = Vector::splat(simd, 0);
        for complete in &credits.complete {
            let [as_given, swapped] = group.earns(complete);
            base = base.saturating_add(as_given | swapped);
        }
        self.base.set(base);
        for loss in &credits.losses {
            let [as_given, swapped] = group.earns(loss);
            self.bars[index(loss.slot)].add(as_given | swapped);
        }
        for single in &credits.singles {
            let [as_given, swapped] = group.earns(single);
            let scores = &mut self.scores[index(single.slot)];
            scores[GREEN].add(as_given);
            scores[RED].add(swapped);
        }
    }

    /// Holds each slot's bound against its bar, and notes its `survivors`.
    pub fn sift(&mut self, level: Level, order: &[u8], survivors: &mut [Survivors]) -> Verdict {
        dispatch!(level, simd => self.sift_from_last(simd, order, survivors))
    }

    /// Going backwards, the best scores so far are those of the candidates after a slot. At the end
    /// they are those of all candidates.
    #[inline(always)]
    fn sift_from_last<S: Simd>(
        &mut self,
        simd: S,
        order: &[u8],
        survivors: &mut [Survivors],
    ) -> Verdict {
        for colour in [GREEN, RED] {
            self.best[colour][..self.most_to_follow[colour]].fill(Row::ZERO);
        }
        let mut rest = [self.base.get(simd); 2];
        let mut may_come_next = 0;
        for (later_slots, &slot) in order.iter().rev().enumerate() {
            let slot = index(slot);
            if later_slots + 1 >= self.picks_left {
                survivors[slot] = self.survivors(simd, slot, rest);
                may_come_next |= u64::from(survivors[slot].any()) << slot;
            }
            rest = self.rest_with(simd, slot);
        }
        let mut may_be_used = may_come_next;
        if self.picks_left > 1 {
            for slot in 0..order.len().min(SLOTS) {
                may_be_used |= u64::from(self.survivors(simd, slot, rest).any()) << slot;
            }
        }
        Verdict {
            may_come_next,
            may_be_used,
        }
    }

    /// Takes a slot's scores in among the best. Returns the *rest* of the bound for a pick in each
    /// colour: the base, and the best scores for all the doses that are left after that pick.
    #[inline(always)]
    fn rest_with<S: Simd>(&mut self, simd: S, slot: usize) -> [Vector<S>; 2] {
        let mut rest = [self.base.get(simd); 2];
        for colour in 0..2 {
            let other = 1 - colour;
            let has_more_than = &self.has_more_than[colour];
            let ranked = &mut self.best[colour][..self.most_to_follow[colour]];
            let mut score = self.scores[slot][colour].get(simd);
            for (rank, best) in ranked.iter_mut().enumerate() {
                score = best.keep_larger(score);
                let best = best.get(simd);
                // A pick of this colour takes one of these doses itself.
                let after_this = best & has_more_than[rank + 1].get(simd);
                let after_other = best & has_more_than[rank].get(simd);
                rest[colour] = rest[colour].saturating_add(after_this);
                rest[other] = rest[other].saturating_add(after_other);
            }
        }
        rest
    }

    #[inline(always)]
    fn survivors<S: Simd>(&self, simd: S, slot: usize, rest: [Vector<S>; 2]) -> Survivors {
        Survivors {
            green: self.lanes_above_bar(simd, slot, GREEN, rest[GREEN]),
            red: self.lanes_above_bar(simd, slot, RED, rest[RED]),
        }
    }

    /// The lanes that have a dose of `colour` left, and in which the slot beats its bar with it.
    #[inline(always)]
    fn lanes_above_bar<S: Simd>(
        &self,
        simd: S,
        slot: usize,
        colour: usize,
        rest: Vector<S>,
    ) -> u16 {
        // A bound that has stopped at the largest `i16` may be larger in truth, so it must pass.
        let bar = self.bars[slot].get(simd).min(i16::MAX - 1);
        let bound = rest.saturating_add(self.scores[slot][colour].get(simd));
        let has_dose = self.has_more_than[colour][0].get(simd);
        (bound & has_dose).simd_gt(bar).to_bitmask() as u16 & self.lanes_in_use
    }
}

/// Some colourings, one in each lane.
struct Group<S: Simd> {
    simd: S,
    pieces: [Vector<S>; MOST_PIECES],
}

impl<S: Simd> Group<S> {
    #[inline(always)]
    fn new<P: Picks>(simd: S, colourings: &[P]) -> Self {
        let mut pieces = [Vector::splat(simd, 0); MOST_PIECES];
        for (number, vector) in pieces[..P::CAPACITY / PICKS_PER_PIECE]
            .iter_mut()
            .enumerate()
        {
            let mut row = Row::ZERO;
            for (lane, &colouring) in row.0.iter_mut().zip(colourings) {
                *lane = piece(colouring, number);
            }
            *vector = row.get(simd);
        }
        Self { simd, pieces }
    }

    /// A credit's weight in the lanes that have its colours, and in those that have their swap.
    /// One that asks for no colours is earned in both ways.
    #[inline(always)]
    fn earns<P: Picks>(&self, credit: &Credit<P>) -> [Vector<S>; 2] {
        let mut as_given = Vector::splat(self.simd, credit.weight);
        let mut swapped = as_given;
        for number in 0..P::CAPACITY / PICKS_PER_PIECE {
            let asked = piece(credit.asked, number);
            let differing = (self.pieces[number] ^ piece(credit.green, number)) & asked;
            as_given &= ones_where(self.simd, differing.simd_eq(0));
            swapped &= ones_where(self.simd, differing.simd_eq(asked));
        }
        [as_given, swapped]
    }
}

#[inline(always)]
fn piece(picks: impl Picks, number: usize) -> i16 {
    (picks.bits() >> (PICKS_PER_PIECE * number)) as i16
}

#[inline(always)]
fn ones_where<S: Simd>(simd: S, condition: fearless_simd::mask16x16<S>) -> Vector<S> {
    condition.select(Vector::splat(simd, -1), Vector::splat(simd, 0))
}
