//! Plays out hundreds of placements at once, one in each bit of a vector.
//!
//! Every operation is bitwise, so each lane is an ordinary breadth-first search of its own. A second
//! visits only the cells that some lane reaches in it, so a long corridor costs no more than a field.
//!
//! Everything here is inlined into a function that was compiled for the chosen instruction set.

use fearless_simd::prelude::*;

use super::field::Field;

/// The 64-bit words in the widest vector.
pub(super) const MAX_WORDS: usize = 8;
/// One bit a lane. A narrower vector uses the first words.
pub(super) type Bits = [u64; MAX_WORDS];

/// Enough binary digits for the cells of the largest garden.
const DIGITS: usize = 18;
/// The lowest digits are added to without a branch.
const EAGER_DIGITS: usize = 4;

/// The lanes in which a cell or a site has each colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Colours<V> {
    pub green: V,
    pub red: V,
}

#[derive(Clone, Copy, Default)]
struct Note {
    /// The cell's place in the front, counted from 1; 0 outside it.
    slot: u32,
    /// The last second for which the cell was listed.
    listed: u32,
}

pub(super) struct Lanes<'a, S: Simd> {
    simd: S,
    field: &'a Field,
    /// The lanes in which each cell is land that nothing has reached.
    dry: Vec<S::u64s>,
    notes: Vec<Note>,
    /// The cells that were reached a second ago, and those that may be reached now.
    cells: [Vec<u32>; 2],
    /// What those cells pass on. Entry 0 is empty, and stands for every cell outside the front.
    fronts: [Vec<Colours<S::u64s>>; 2],
}

impl<'a, S: Simd> Lanes<'a, S> {
    pub const COUNT: usize = 64 * S::u64s::LEN;

    #[inline(always)]
    pub fn new(simd: S, field: &'a Field) -> Self {
        let (none, area) = (S::u64s::splat(simd, 0), field.is_land.len());
        let empty_front = vec![Colours { green: none, red: none }];
        Self {
            simd,
            field,
            dry: vec![none; area],
            notes: vec![Note::default(); area],
            cells: [vec![0; area + 1], vec![0; area + 1]],
            fronts: [empty_front.clone(), empty_front],
        }
    }

    /// Plays out the doses of each site. Returns the most flowers, and the lanes that grow as many.
    #[inline(always)]
    pub fn play(&mut self, doses: &[Colours<Bits>]) -> (usize, Bits) {
        let none = S::u64s::splat(self.simd, 0);
        let mut flowers = [none; DIGITS];
        let mut len = self.sow(doses);
        let mut second = 0;
        while len > 0 {
            second += 1;
            let next_len = self.list_next(len, second);
            self.spread(next_len, &mut flowers);
            for &cell in &self.cells[0][..len] {
                self.notes[cell as usize].slot = 0;
            }
            self.cells.swap(0, 1);
            self.fronts.swap(0, 1);
            len = next_len;
        }
        let (mut most, mut leaders) = (0, !none);
        for (digit, &ones) in flowers.iter().enumerate().rev() {
            if any::<S>(leaders & ones) {
                most |= 1 << digit;
                leaders &= ones;
            }
        }
        let mut bits = Bits::default();
        leaders.store_slice(&mut bits[..S::u64s::LEN]);
        (most, bits)
    }

    /// Clears the garden and makes the sites the first front. Returns its length.
    #[inline(always)]
    fn sow(&mut self, doses: &[Colours<Bits>]) -> usize {
        for (dry, &land) in self.dry.iter_mut().zip(&self.field.is_land) {
            *dry = S::u64s::splat(self.simd, u64::from(land).wrapping_neg());
        }
        self.notes.fill(Note::default());
        self.fronts[0].truncate(1);
        for (index, (&site, dose)) in self.field.sites.iter().zip(doses).enumerate() {
            let green = S::u64s::from_slice(self.simd, &dose.green[..S::u64s::LEN]);
            let red = S::u64s::from_slice(self.simd, &dose.red[..S::u64s::LEN]);
            self.dry[site] = !(green | red);
            self.cells[0][index] = site as u32;
            self.fronts[0].push(Colours { green, red });
        }
        doses.len()
    }

    /// Lists, once each, the cells that some lane reaches in this second. Whether a cell is one is
    /// hard to predict, so each is written and the list grows by 0 or 1.
    #[inline(always)]
    fn list_next(&mut self, len: usize, second: u32) -> usize {
        let [cells, next] = &mut self.cells;
        let (dry, notes, next) = (self.dry.as_slice(), &mut self.notes[..self.dry.len()], next.as_mut_slice());
        let mut next_len = 0;
        for (slot, (&cell, front)) in (1..).zip(cells[..len].iter().zip(&self.fronts[0][1..])) {
            notes[cell as usize].slot = slot;
            let wet = front.green | front.red;
            for side in self.field.sides(cell as usize) {
                let listed = notes[side].listed;
                let is_new = any::<S>(wet & dry[side]) & (listed != second);
                notes[side].listed = std::hint::select_unpredictable(is_new, second, listed);
                next[next_len] = side as u32;
                next_len += usize::from(is_new);
            }
        }
        next_len
    }

    /// Lets each listed cell take what its neighbours pass on, and adds up the flowers.
    #[inline(always)]
    fn spread(&mut self, len: usize, flowers: &mut [S::u64s; DIGITS]) {
        let [front, next] = &mut self.fronts;
        if next.len() <= len {
            next.resize(len + 1, front[0]);
        }
        let (dry, notes, front) = (self.dry.as_mut_slice(), self.notes.as_slice(), front.as_slice());
        let mut low = [front[0].green; EAGER_DIGITS];
        low.copy_from_slice(&flowers[..EAGER_DIGITS]);
        for (&cell, passed_on) in self.cells[1][..len].iter().zip(&mut next[1..]) {
            let cell = cell as usize;
            let [up, left, right, down] = self.field.sides(cell);
            let (up, left) = (&front[notes[up].slot as usize], &front[notes[left].slot as usize]);
            let (right, down) = (&front[notes[right].slot as usize], &front[notes[down].slot as usize]);
            let green = (up.green | left.green | right.green | down.green) & dry[cell];
            let red = (up.red | left.red | right.red | down.red) & dry[cell];
            dry[cell] &= !(green | red);
            *passed_on = Colours { green: green & !red, red: red & !green };
            let carry = add::<S>(&mut low, green & red);
            if any::<S>(carry) {
                add::<S>(&mut flowers[EAGER_DIGITS..], carry);
            }
        }
        flowers[..EAGER_DIGITS].copy_from_slice(&low);
    }
}

#[inline(always)]
fn any<S: Simd>(lanes: S::u64s) -> bool {
    lanes.simd_eq(0).any_false()
}

/// Adds one, in the given lanes, to numbers stored digit by digit. Returns the lanes that overflow.
#[inline(always)]
fn add<S: Simd>(digits: &mut [S::u64s], mut carry: S::u64s) -> S::u64s {
    for digit in digits {
        (*digit, carry) = (*digit ^ carry, *digit & carry);
    }
    carry
}
