//! Plays out thousands of placements at once, one in each lane.
//!
//! A cell holds no lanes, only the numbers of its masks (see `transitions`). A second visits only
//! the cells beside the front, so a long corridor costs no more than a field. It has three steps:
//! the front makes offers, each cell's offers are joined, and each cell takes its offer.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use super::counters::{Counters, Highest};
use super::field::Field;
use super::masks::Mask;
use super::transitions::{Front, Transitions};
use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::pacer::{Pacer, Work};

/// The most placements in one play. It is a whole number of the widest vectors.
pub(crate) const LANES: usize = 8192;
pub(crate) const LANES_PER_WORD: usize = u64::BITS as usize;

/// Tests overcharge for a cell, so that small gardens too are stopped in the middle of a play.
const ITEMS_PER_CELL: usize = if cfg!(test) { 64 } else { 1 };
/// Past this much memory, the masks that no cell holds any more are dropped.
const TIDY_AT_BYTES: usize = if cfg!(test) { 1 << 16 } else { 32 << 20 };

/// The lanes in which a site has each colour.
#[derive(Clone)]
pub(crate) struct SiteLanes {
    pub green: [u64; LANES / LANES_PER_WORD],
    pub red: [u64; LANES / LANES_PER_WORD],
}

impl SiteLanes {
    pub const UNUSED: Self = Self {
        green: [0; LANES / LANES_PER_WORD],
        red: [0; LANES / LANES_PER_WORD],
    };
}

/// Hides the instruction set of a player, so that its callers are compiled only once.
pub(crate) trait LanePlayer {
    /// Plays the first `words` words of lanes, and finds those with the most flowers.
    fn play(&mut self, sites: &[SiteLanes], words: usize, budget: &Budget)
    -> Result<Highest, Stop>;
}

pub(crate) fn lane_player(level: Level, field: &Field) -> Box<dyn LanePlayer + '_> {
    dispatch!(level, simd => Box::new(Lanes::new(simd, field)) as Box<dyn LanePlayer>)
}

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

struct Lanes<'a, S: Simd> {
    simd: S,
    field: &'a Field,
    states: Vec<CellState>,
    /// The cells that were reached a second ago, with what they pass on. Only a prefix is in use.
    front: Vec<(u32, Front)>,
    /// What goes to a cell that may take it. Likewise.
    offers: Vec<(u32, Front)>,
    /// The cells that have an offer. Likewise.
    offered: Vec<u32>,
    transitions: Transitions<S>,
    flowers: Counters<S>,
}

impl<S: Simd> LanePlayer for Lanes<'_, S> {
    fn play(
        &mut self,
        sites: &[SiteLanes],
        words: usize,
        budget: &Budget,
    ) -> Result<Highest, Stop> {
        let vectors = words.div_ceil(S::u64s::LEN);
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.flowers.reset(vectors);
                self.transitions.reset(vectors);
                self.sow(sites, vectors);
                self.spread(vectors, budget)?;
                self.transitions.add_flowers(&mut self.flowers);
                Ok(self.flowers.highest())
            },
        )
    }
}

impl<'a, S: Simd> Lanes<'a, S> {
    fn new(simd: S, field: &'a Field) -> Self {
        Self {
            simd,
            field,
            states: Vec::new(),
            front: Vec::new(),
            offers: Vec::new(),
            offered: Vec::new(),
            transitions: Transitions::new(simd),
            flowers: Counters::new(simd),
        }
    }

    /// Clears the garden, and makes the used sites the first front.
    #[inline(always)]
    fn sow(&mut self, sites: &[SiteLanes], vectors: usize) {
        let mut dry = vec![S::u64s::splat(self.simd, u64::MAX); vectors];
        let mut green = dry.clone();
        let mut red = dry.clone();
        let everywhere = self.transitions.masks.insert(&dry);
        let dry_masks = self.field.map(everywhere, Mask::EMPTY);
        self.states.clear();
        self.states.extend(dry_masks.map(CellState::new));
        self.front.clear();
        for (&cell, lanes) in self.field.sites.iter().zip(sites) {
            for at in 0..vectors {
                let words = at * S::u64s::LEN..(at + 1) * S::u64s::LEN;
                green[at] = S::u64s::from_slice(self.simd, &lanes.green[words.clone()]);
                red[at] = S::u64s::from_slice(self.simd, &lanes.red[words]);
                dry[at] = !(green[at] | red[at]);
            }
            self.states[cell] = CellState::new(self.transitions.masks.insert(&dry));
            let green = self.transitions.masks.insert(&green);
            let red = self.transitions.masks.insert(&red);
            if green != Mask::EMPTY || red != Mask::EMPTY {
                let front = self.transitions.colours(green, red);
                self.front.push((cell as u32, front));
            }
        }
    }

    /// Lets seconds pass until the front is empty.
    #[inline(always)]
    fn spread(&mut self, vectors: usize, budget: &Budget) -> Result<(), Stop> {
        let mut pacer = Pacer::default();
        let mut tidy_at = TIDY_AT_BYTES;
        let mut len = self.front.len();
        while len > 0 {
            pacer.charge(Work::items(ITEMS_PER_CELL * len), budget)?;
            let offers = self.make_offers(len);
            let offered = self.join_offers(offers);
            len = self.take_offers(offered);
            if self.transitions.bytes() > tidy_at {
                self.tidy(len, vectors);
                tidy_at = TIDY_AT_BYTES.max(2 * self.transitions.bytes());
            }
        }
        Ok(())
    }

    /// Offers each front to the cells beside it. Which of them may take it is hard to predict, so
    /// an offer is always written, and kept or not. Returns how many are kept.
    #[inline(always)]
    fn make_offers(&mut self, len: usize) -> usize {
        make_room(&mut self.offers, 4 * len, (0, Front::NOTHING));
        let field = self.field;
        let states = self.states.as_slice();
        let offers = self.offers.as_mut_slice();
        let mut count = 0;
        for &(cell, front) in &self.front[..len] {
            let misses = self.transitions.misses(front);
            for side in field.sides(cell as usize) {
                let dry = states[side].dry;
                offers[count] = (side as u32, front);
                count +=
                    usize::from((dry != Mask::EMPTY) & (dry != misses[0]) & (dry != misses[1]));
            }
        }
        count
    }

    /// Puts each cell's offers together, and lists those cells once each. Returns their number.
    #[inline(always)]
    fn join_offers(&mut self, offers: usize) -> usize {
        make_room(&mut self.offered, offers, 0);
        let states = self.states.as_mut_slice();
        let offered = self.offered.as_mut_slice();
        let mut count = 0;
        for &(cell, front) in &self.offers[..offers] {
            let state = &mut states[cell as usize];
            let is_first = state.offer == Front::NOTHING;
            state.offer = std::hint::select_unpredictable(is_first, front, state.offer);
            offered[count] = cell;
            count += usize::from(is_first);
            if state.offer != front {
                state.offer = self.transitions.join(state.offer, front);
            }
        }
        count
    }

    /// Returns the length of the new front.
    #[inline(always)]
    fn take_offers(&mut self, offered: usize) -> usize {
        make_room(&mut self.front, offered, (0, Front::NOTHING));
        let states = self.states.as_mut_slice();
        let front = self.front.as_mut_slice();
        let mut len = 0;
        for &cell in &self.offered[..offered] {
            let state = &mut states[cell as usize];
            let (dry, passes_on) = self.transitions.take(state.dry, state.offer);
            *state = CellState::new(dry);
            front[len] = (cell, passes_on);
            len += usize::from(passes_on != Front::NOTHING);
        }
        len
    }

    /// Counts the flowers so far, and starts afresh with only the masks that cells hold.
    #[cold]
    fn tidy(&mut self, len: usize, vectors: usize) {
        let old = std::mem::replace(&mut self.transitions, Transitions::new(self.simd));
        old.add_flowers(&mut self.flowers);
        self.transitions.reset(vectors);
        let mut moved = FxHashMap::default();
        let mut copy = |mask, to: &mut Transitions<S>| {
            *moved
                .entry(mask)
                .or_insert_with(|| to.masks.insert(old.masks.get(mask)))
        };
        for state in &mut self.states {
            state.dry = copy(state.dry, &mut self.transitions);
        }
        for (_, front) in &mut self.front[..len] {
            let [green, red] = old.parts(*front)[0].map(|mask| copy(mask, &mut self.transitions));
            *front = self.transitions.colours(green, red);
        }
    }
}

#[inline(always)]
fn make_room<T: Clone>(list: &mut Vec<T>, len: usize, filler: T) {
    if list.len() < len {
        list.resize(len, filler);
    }
}
