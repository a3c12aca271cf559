//! Sets of cells with one bit a cell, handled eight rows at a time.
//!
//! The board is cut into strips of 32 columns. A word is one row of a strip, and the strips follow
//! one another with an empty word between them. Empty strips on both sides take any step off the
//! board.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use crate::base::bits::members;
use crate::base::grid::Size;
use crate::light_up::native::opening::axis::ROW;

pub(crate) const STRIP: usize = u32::BITS as usize;
const BLOCK: usize = 8;

/// Consecutive words of a plane.
pub(crate) type Block<S> = u32x8<S>;

/// A row and a column, counted from 0. One step off the board is allowed, and wraps below 0.
pub(crate) type Place = (usize, usize);

/// The rows down and the columns right of a step up, left, right and down.
pub(crate) const SIDES: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

#[derive(Default)]
pub(crate) struct Plane(pub Vec<u32>);

impl Plane {
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, at: usize, block: Block<S>) {
        block.store_slice(&mut self.0[at..at + BLOCK]);
    }
}

/// Where the cells of a board lie in a [`Plane`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Frame {
    pub size: Size,
    pub strips: usize,
    /// From one strip to the next. It is at least a block, so that no block depends on itself.
    pitch: usize,
}

impl Frame {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            strips: size.columns.div_ceil(STRIP),
            pitch: (size.rows + 1).max(BLOCK),
        }
    }

    /// The words that can hold cells.
    #[inline(always)]
    fn body(self) -> Range<usize> {
        self.word(0, 0)..self.word(self.size.rows, self.strips - 1)
    }

    #[inline(always)]
    pub fn word(self, row: usize, strip: usize) -> usize {
        (strip + 1) * self.pitch + row + 1
    }

    /// Where each block of the body starts.
    #[inline(always)]
    pub fn blocks(self) -> impl DoubleEndedIterator<Item = usize> {
        let body = self.body();
        (0..body.len().div_ceil(BLOCK)).map(move |block| body.start + block * BLOCK)
    }

    pub fn clear(self, plane: &mut Plane) {
        plane.0.clear();
        plane.0.resize(self.body().end + BLOCK + self.pitch, 0);
    }

    #[inline(always)]
    pub fn has(self, plane: &Plane, (row, column): Place) -> bool {
        plane.0[column.wrapping_add(STRIP) / STRIP * self.pitch + row.wrapping_add(1)]
            >> (column % STRIP)
            & 1
            == 1
    }

    /// Visits the cells of a plane, row by row.
    #[inline(always)]
    pub fn for_each(self, plane: &Plane, mut visit: impl FnMut(Place)) {
        for row in 0..self.size.rows {
            for strip in 0..self.strips {
                for bit in members(plane.0[self.word(row, strip)].into()) {
                    visit((row, strip * STRIP + bit));
                }
            }
        }
    }
}

/// The shifts and fills that move sets of cells about a board, and along its runs.
#[derive(Clone, Copy)]
pub(crate) struct PlaneOps<'a, S: Simd> {
    pub simd: S,
    pub frame: Frame,
    pub white: &'a Plane,
}

impl<S: Simd> PlaneOps<'_, S> {
    #[inline(always)]
    pub fn none(self) -> Block<S> {
        Block::splat(self.simd, 0)
    }

    #[inline(always)]
    pub fn get(self, plane: &Plane, at: usize) -> Block<S> {
        Block::from_slice(self.simd, &plane.0[at..at + BLOCK])
    }

    /// For each cell of a block, whether `plane` has the cell one step away.
    #[inline(always)]
    pub fn look(self, plane: &Plane, at: usize, (down, right): (isize, isize)) -> Block<S> {
        let at = at.wrapping_add_signed(down);
        match right {
            0 => self.get(plane, at),
            1 => self.get(plane, at) >> 1 | self.get(plane, at + self.frame.pitch) << 31,
            _ => self.get(plane, at) << 1 | self.get(plane, at - self.frame.pitch) >> 31,
        }
    }

    #[inline(always)]
    pub fn look_round(self, plane: &Plane, at: usize) -> [Block<S>; 4] {
        let [up, left, right, down] = SIDES;
        [
            self.look(plane, at, up),
            self.look(plane, at, left),
            self.look(plane, at, right),
            self.look(plane, at, down),
        ]
    }

    /// Sets `filled` to `cells`, which must be white, and all that comes after one of them in its
    /// run.
    #[inline(always)]
    pub fn fill_forward(self, axis: usize, cells: &Plane, filled: &mut Plane) {
        if axis == ROW {
            for at in self.frame.blocks() {
                let white = self.get(self.white, at);
                let seeds =
                    self.get(cells, at) | white & self.get(filled, at - self.frame.pitch) >> 31;
                // A carry runs from the first seed of a run to its wall.
                filled.set(at, ((white + seeds) ^ white | seeds) & white);
            }
        } else {
            let (body, mut beam) = (self.frame.body(), 0);
            let words = cells.0[body.clone()]
                .iter()
                .zip(&self.white.0[body.clone()]);
            for ((cells, white), filled) in words.zip(&mut filled.0[body]) {
                beam = beam & white | cells;
                *filled = beam;
            }
        }
    }

    /// Adds all that comes before one of `cells` in its run.
    #[inline(always)]
    pub fn fill_backward(self, axis: usize, cells: &mut Plane) {
        if axis == ROW {
            for at in self.frame.blocks().rev() {
                let mut clear = self.get(self.white, at);
                let mut beam =
                    self.get(cells, at) | clear & self.get(cells, at + self.frame.pitch) << 31;
                // By doubling steps: a Kogge-Stone fill.
                for doubling in 0..STRIP.ilog2() {
                    beam |= clear & beam >> (1 << doubling);
                    clear &= clear >> (1 << doubling);
                }
                cells.set(at, beam);
            }
        } else {
            let (body, mut beam) = (self.frame.body(), 0);
            for (cells, white) in cells.0[body.clone()]
                .iter_mut()
                .zip(&self.white.0[body])
                .rev()
            {
                beam = beam & white | *cells;
                *cells = beam;
            }
        }
    }

    /// Sets `filled` to the whole runs of `cells`.
    #[inline(always)]
    pub fn fill(self, axis: usize, cells: &Plane, filled: &mut Plane) {
        self.fill_forward(axis, cells, filled);
        self.fill_backward(axis, filled);
    }

    /// Sets `followers` to those of `cells` that are not the first of them in their run, and
    /// returns whether there are any. It leaves `filled` as [`PlaneOps::fill_forward`] does.
    #[inline(always)]
    pub fn followers(
        self,
        axis: usize,
        cells: &Plane,
        filled: &mut Plane,
        followers: &mut Plane,
    ) -> bool {
        self.fill_forward(axis, cells, filled);
        let mut all = self.none();
        for at in self.frame.blocks() {
            let found = self.get(cells, at)
                & self.look(filled, at, if axis == ROW { (0, -1) } else { (-1, 0) });
            followers.set(at, found);
            all |= found;
        }
        any(all)
    }
}

#[inline(always)]
pub(crate) fn any<S: Simd>(block: Block<S>) -> bool {
    block.simd_eq(0).any_false()
}
