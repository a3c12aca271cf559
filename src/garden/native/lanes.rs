//! Plays out hundreds of placements at once, one in each bit of a vector.
//!
//! Every operation is bitwise, so each lane is an ordinary breadth-first search of its own. A second
//! visits only the cells that some lane reaches in it, so a long corridor costs no more than a field.
//!
//! Everything here is inlined into a function that was compiled for the chosen instruction set.

use fearless_simd::prelude::*;

use super::field::Field;
use super::subsets::members;
use super::tally::{Tally, any};

/// The 64-bit words in the widest vector.
pub(super) const MAX_WORDS: usize = 8;
/// One bit a lane. A narrower vector uses the first words.
pub(super) type Bits = [u64; MAX_WORDS];

/// The lanes in which a cell or a site has each colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Colours<V> {
    pub green: V,
    pub red: V,
}

pub(super) struct Lanes<'a, S: Simd> {
    simd: S,
    field: &'a Field,
    /// The lanes in which each cell is land that nothing has reached.
    dry: Vec<S::u64s>,
    /// The cells that were reached a second ago, and those that are reached now.
    cells: [Vec<u32>; 2],
    /// What those cells pass on. Entry 0 is empty, and stands for every cell outside the front.
    fronts: [Vec<Colours<S::u64s>>; 2],
    /// Each cell's entry in the older front.
    slots: Vec<u32>,
    is_listed: Vec<bool>,
    /// For each set of a cell's sides, as four bits: the steps to them, and their number.
    steps: [([u32; 4], usize); 16],
}

impl<'a, S: Simd> Lanes<'a, S> {
    pub const COUNT: usize = 64 * S::u64s::LEN;

    #[inline(always)]
    pub fn new(simd: S, field: &'a Field) -> Self {
        let (none, area) = (S::u64s::splat(simd, 0), field.is_land.len());
        // Room that is never used is never paged in, while growing would copy.
        let empty_front = || {
            let mut front = Vec::with_capacity(area / 3);
            front.push(Colours { green: none, red: none });
            front
        };
        let steps_to = |sides: usize| {
            let all = [field.width.wrapping_neg(), usize::MAX, 1, field.width];
            let mut steps = [0; 4];
            steps.iter_mut().zip(members(sides as u64)).for_each(|(step, side)| *step = all[side] as u32);
            (steps, sides.count_ones() as usize)
        };
        Self {
            simd,
            field,
            dry: Vec::with_capacity(area),
            cells: [Vec::new(), Vec::new()],
            fronts: [empty_front(), empty_front()],
            slots: vec![0; area],
            is_listed: vec![false; area],
            steps: std::array::from_fn(steps_to),
        }
    }

    /// Plays out the doses of each site. Returns the most flowers, and the lanes that grow as many.
    #[inline(always)]
    pub fn play(&mut self, doses: &[Colours<Bits>]) -> (usize, Bits) {
        let mut flowers = Tally::new(self.simd);
        let mut len = self.sow(doses);
        while len > 0 {
            let next_len = self.list_next(len);
            self.spread(next_len, &mut flowers);
            let slots = self.slots.as_mut_slice();
            for &cell in &self.cells[0][..len] {
                slots[cell as usize] = 0;
            }
            self.cells.swap(0, 1);
            self.fronts.swap(0, 1);
            len = next_len;
        }
        let (most, leaders) = flowers.highest();
        let mut bits = Bits::default();
        leaders.store_slice(&mut bits[..S::u64s::LEN]);
        (most, bits)
    }

    /// Clears the garden and makes the sites the first front. Returns its length.
    #[inline(always)]
    fn sow(&mut self, doses: &[Colours<Bits>]) -> usize {
        let none = S::u64s::splat(self.simd, 0);
        self.dry.resize(self.field.is_land.len(), none);
        for (dry, &land) in self.dry.iter_mut().zip(&self.field.is_land) {
            *dry = S::u64s::splat(self.simd, u64::from(land).wrapping_neg());
        }
        make_room(&mut self.cells[0], doses.len(), 0);
        make_room(&mut self.fronts[0], doses.len() + 1, Colours { green: none, red: none });
        for (index, (&site, dose)) in self.field.sites.iter().zip(doses).enumerate() {
            let green = S::u64s::from_slice(self.simd, &dose.green[..S::u64s::LEN]);
            let red = S::u64s::from_slice(self.simd, &dose.red[..S::u64s::LEN]);
            self.dry[site] = !(green | red);
            self.cells[0][index] = site as u32;
            self.fronts[0][index + 1] = Colours { green, red };
        }
        doses.len()
    }

    /// Lists, once each, the cells that some lane reaches in this second. Which they are is hard to
    /// predict, so nothing branches on it: every candidate is written, and the list grows or does not.
    #[inline(always)]
    fn list_next(&mut self, len: usize) -> usize {
        let [cells, next] = &mut self.cells;
        make_room(next, 4 * len, 0);
        let (next, width) = (next.as_mut_slice(), self.field.width);
        let [up, left, right, down] = shifted(&self.dry, width);
        let slots = &mut self.slots[width..][..up.len()];
        let mut with_repeats = 0;
        for (slot, &cell, colours) in itertools::izip!(1.., &cells[..len], &self.fronts[0][1..]) {
            let at = cell as usize - width;
            slots[at] = slot;
            let wet = colours.green | colours.red;
            let mut sides = 0;
            for dry in [down[at], right[at], left[at], up[at]] {
                sides = 2 * sides + usize::from(any::<S>(wet & dry));
            }
            let (steps, count) = self.steps[sides];
            next[with_repeats..][..4].copy_from_slice(&steps.map(|step| cell.wrapping_add(step)));
            with_repeats += count;
        }
        let (next, is_listed) = (&mut next[..with_repeats], self.is_listed.as_mut_slice());
        let mut next_len = 0;
        for index in 0..next.len() {
            let cell = next[index];
            next[next_len] = cell;
            next_len += usize::from(!std::mem::replace(&mut is_listed[cell as usize], true));
        }
        next_len
    }

    /// Lets each listed cell take what its neighbours pass on, and adds up the flowers.
    #[inline(always)]
    fn spread(&mut self, len: usize, flowers: &mut Tally<S>) {
        let [front, next] = &mut self.fronts;
        make_room(next, len + 1, front[0]);
        let (front, width) = (front.as_slice(), self.field.width);
        let [up, left, right, down] = shifted(&self.slots, width);
        let (dry, is_listed) = (&mut self.dry[width..][..up.len()], &mut self.is_listed[width..][..up.len()]);
        for (&cell, passed_on) in self.cells[1][..len].iter().zip(&mut next[1..]) {
            let at = cell as usize - width;
            let (up, left) = (&front[up[at] as usize], &front[left[at] as usize]);
            let (right, down) = (&front[right[at] as usize], &front[down[at] as usize]);
            let green = (up.green | left.green | right.green | down.green) & dry[at];
            let red = (up.red | left.red | right.red | down.red) & dry[at];
            dry[at] &= !(green | red);
            is_listed[at] = false;
            *passed_on = Colours { green: green & !red, red: red & !green };
            flowers.add(green & red);
        }
    }
}

#[inline(always)]
fn make_room<T: Clone>(list: &mut Vec<T>, len: usize, filler: T) {
    if list.len() < len {
        list.resize(len, filler);
    }
}

/// Four views of one length, in which index `cell - width` is the cell above, left, right and below.
/// One bounds check then serves all four.
#[inline(always)]
fn shifted<T>(cells: &[T], width: usize) -> [&[T]; 4] {
    let len = cells.len() - 2 * width;
    [&cells[..len], &cells[width - 1..][..len], &cells[width + 1..][..len], &cells[2 * width..][..len]]
}
