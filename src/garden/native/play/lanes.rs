//! Plays out thousands of placements at once, one in each bit lane.
//!
//! Every operation on lanes is bitwise, so each lane is an ordinary breadth-first search of its
//! own. A cell holds only the numbers of its masks (see `steps`), and a second visits only the
//! cells beside the front, so a long corridor costs no more than a field.
//!
//! Everything here is inlined into a function that was compiled for the chosen instruction set.

use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

use super::counters::Counters;
use super::field::Field;
use super::masks::Mask;
use super::transitions::{Front, Steps};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::garden::native::exhaustive::batch::Batch;

const CELLS_PER_POLL: usize = if cfg!(test) { 1 << 8 } else { 1 << 14 };
/// Past this much memory, the masks that no cell holds any more are dropped.
const TIDY_AT_BYTES: usize = if cfg!(test) { 1 << 16 } else { 32 << 20 };

#[derive(Clone, Copy)]
struct CellState {
    /// The lanes in which the cell is land that nothing has reached.
    dry: Mask,
    /// What has been offered to it in this second.
    offer: Front,
}

impl CellState {
    #[inline(always)]
    fn new(dry: Mask) -> Self {
        Self {
            dry,
            offer: Front::NOTHING,
        }
    }
}

pub(crate) struct Lanes<'a, S: Simd> {
    simd: S,
    field: &'a Field,
    states: Vec<CellState>,
    /// The cells that were reached a second ago, with what they pass on. Only a prefix is in use.
    front: Vec<(u32, Front)>,
    /// What goes to a cell that may take it. Likewise.
    offers: Vec<(u32, Front)>,
    /// The cells that have an offer. Likewise.
    offered: Vec<u32>,
    steps: Steps<S>,
    flowers: Counters<S>,
}

impl<'a, S: Simd> Lanes<'a, S> {
    pub fn new(simd: S, field: &'a Field) -> Self {
        let (states, front, offers, offered) = Default::default();
        Self {
            simd,
            field,
            states,
            front,
            offers,
            offered,
            steps: Steps::new(simd),
            flowers: Counters::new(simd),
        }
    }

    /// Returns the most flowers in any lane, and the lanes that grow as many.
    #[inline(always)]
    pub fn play(&mut self, batch: &Batch, budget: &Budget) -> Result<(usize, Vec<u64>), Stop> {
        let vectors = batch.words().div_ceil(S::u64s::LEN);
        self.flowers.reset(vectors);
        let mut len = self.sow(batch, vectors);
        let mut tidy_at = TIDY_AT_BYTES;
        let mut unpolled = 0;
        while len > 0 {
            unpolled += len;
            if unpolled > CELLS_PER_POLL {
                unpolled = 0;
                budget.check()?;
            }
            let offers = self.make_offers(len);
            let offered = self.join_offers(offers);
            len = self.take_offers(offered);
            if self.steps.bytes() > tidy_at {
                self.tidy(len, vectors);
                tidy_at = TIDY_AT_BYTES.max(2 * self.steps.bytes());
            }
        }
        self.steps.add_flowers(&mut self.flowers);
        Ok(self.flowers.highest())
    }

    /// Clears the garden and makes the sites the first front. Returns its length.
    #[inline(always)]
    fn sow(&mut self, batch: &Batch, vectors: usize) -> usize {
        self.steps.reset(vectors);
        let mut lanes = [(); 3].map(|()| vec![S::u64s::splat(self.simd, u64::MAX); vectors]);
        let everywhere = self.steps.masks.insert(&lanes[0]);
        self.states.clear();
        self.states.extend(
            self.field
                .is_land
                .iter()
                .map(|&land| CellState::new(if land { everywhere } else { Mask::EMPTY })),
        );
        self.front.clear();
        for (&site, doses) in self.field.sites.iter().zip(&batch.doses) {
            let [green, red, dry] = &mut lanes;
            for (index, (green, red, dry)) in
                itertools::izip!(&mut *green, &mut *red, &mut *dry).enumerate()
            {
                let words = index * S::u64s::LEN..(index + 1) * S::u64s::LEN;
                *green = S::u64s::from_slice(self.simd, &doses.green[words.clone()]);
                *red = S::u64s::from_slice(self.simd, &doses.red[words]);
                *dry = !(*green | *red);
            }
            self.states[site] = CellState::new(self.steps.masks.insert(dry));
            let (green, red) = (self.steps.masks.insert(green), self.steps.masks.insert(red));
            if (green, red) != (Mask::EMPTY, Mask::EMPTY) {
                self.front
                    .push((site as u32, self.steps.colours(green, red)));
            }
        }
        self.front.len()
    }

    /// Offers each front to the cells beside it. Which of them may take it is hard to predict, so
    /// an offer is always written, and kept or not.
    #[inline(always)]
    fn make_offers(&mut self, len: usize) -> usize {
        make_room(&mut self.offers, 4 * len, (0, Front::NOTHING));
        let (field, states, offers) = (
            self.field,
            self.states.as_slice(),
            self.offers.as_mut_slice(),
        );
        let mut count = 0;
        for &(cell, front) in &self.front[..len] {
            let misses = self.steps.misses(front);
            for side in field.sides(cell as usize) {
                let dry = states[side].dry;
                offers[count] = (side as u32, front);
                count +=
                    usize::from((dry != Mask::EMPTY) & (dry != misses[0]) & (dry != misses[1]));
            }
        }
        count
    }

    /// Puts each cell's offers together, and lists those cells once each.
    #[inline(always)]
    fn join_offers(&mut self, offers: usize) -> usize {
        make_room(&mut self.offered, offers, 0);
        let (states, offered) = (self.states.as_mut_slice(), self.offered.as_mut_slice());
        let mut count = 0;
        for &(cell, front) in &self.offers[..offers] {
            let state = &mut states[cell as usize];
            let is_first = state.offer == Front::NOTHING;
            state.offer = std::hint::select_unpredictable(is_first, front, state.offer);
            offered[count] = cell;
            count += usize::from(is_first);
            if state.offer != front {
                state.offer = self.steps.join(state.offer, front);
            }
        }
        count
    }

    /// Returns the length of the new front.
    #[inline(always)]
    fn take_offers(&mut self, offered: usize) -> usize {
        make_room(&mut self.front, offered, (0, Front::NOTHING));
        let (states, front) = (self.states.as_mut_slice(), self.front.as_mut_slice());
        let mut len = 0;
        for &cell in &self.offered[..offered] {
            let state = &mut states[cell as usize];
            let (dry, passes_on) = self.steps.take(state.dry, state.offer);
            *state = CellState::new(dry);
            front[len] = (cell, passes_on);
            len += usize::from(passes_on != Front::NOTHING);
        }
        len
    }

    /// Counts the flowers so far, and starts afresh with only the masks that cells hold.
    #[cold]
    fn tidy(&mut self, len: usize, vectors: usize) {
        let old = std::mem::replace(&mut self.steps, Steps::new(self.simd));
        old.add_flowers(&mut self.flowers);
        self.steps.reset(vectors);
        let mut moved = FxHashMap::default();
        let mut copy = |mask, to: &mut Steps<S>| {
            *moved
                .entry(mask)
                .or_insert_with(|| to.masks.insert(old.masks.get(mask)))
        };
        for state in &mut self.states {
            state.dry = copy(state.dry, &mut self.steps);
        }
        for (_, front) in &mut self.front[..len] {
            let [green, red] = old.parts(*front)[0].map(|mask| copy(mask, &mut self.steps));
            *front = self.steps.colours(green, red);
        }
    }
}

#[inline(always)]
fn make_room<T: Clone>(list: &mut Vec<T>, len: usize, filler: T) {
    if list.len() < len {
        list.resize(len, filler);
    }
}
