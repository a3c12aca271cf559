//! A *plane* is a set of cells, with one bit a cell.
//!
//! The board is cut into *strips* of 32 columns. A *word* is one row of a strip, with its leftmost
//! cell in the lowest bit, and a *block* is eight words in a row, which are handled at once. For a
//! board of 8 rows and 40 columns, the words are:
//!
//! ```text
//! padding | rows 0 to 7 of columns 0 to 31 | gap | rows 0 to 7 of columns 32 to 39 | padding
//! ```
//!
//! The gaps and the padding are always empty, so a look one step off the board finds nothing.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use crate::base::bits::members;
use crate::base::grid::Size;

/// The columns of a strip.
pub(super) const STRIP: usize = u32::BITS as usize;
/// The words of a block.
pub(super) const BLOCK: usize = 8;

pub(super) type Block<S> = u32x8<S>;

/// A row and a column, counted from 0. One step off the board is allowed, and wraps below 0.
pub(crate) type Place = (usize, usize);

/// So many rows down and columns right, each at most one.
pub(super) type Offset = (isize, isize);

pub(super) const UP: usize = 0;
pub(super) const LEFT: usize = 1;
pub(super) const RIGHT: usize = 2;
pub(super) const DOWN: usize = 3;

/// The way to each of those sides.
pub(super) const SIDES: [Offset; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

pub(super) const fn opposite(side: usize) -> usize {
    DOWN - side
}

#[derive(Default)]
pub(super) struct Plane(pub Vec<u32>);

impl Plane {
    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Stores the block that starts at a word.
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, at: usize, block: Block<S>) {
        block.store_slice(&mut self.0[at..at + BLOCK]);
    }
}

/// Where the cells of a board lie in a [`Plane`].
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    pub size: Size,
    pub strips: usize,
    /// The words from one strip to the next. It is at least a block, so that no block depends on
    /// itself.
    pub pitch: usize,
}

impl Frame {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            strips: size.columns.div_ceil(STRIP),
            pitch: (size.rows + 1).max(BLOCK),
        }
    }

    /// The words between the paddings.
    #[inline(always)]
    pub fn body(self) -> Range<usize> {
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

    /// Makes a plane empty, and of this frame's size.
    pub fn clear(self, plane: &mut Plane) {
        plane.0.clear();
        plane.0.resize(self.body().end + BLOCK + self.pitch, 0);
    }

    pub fn empty_plane(self) -> Plane {
        let mut plane = Plane::default();
        self.clear(&mut plane);
        plane
    }

    #[inline(always)]
    pub fn has(self, plane: &Plane, (row, column): Place) -> bool {
        // This is `word`, for a row or a column that may have wrapped below 0.
        let strip_start = column.wrapping_add(STRIP) / STRIP * self.pitch;
        let word = plane.0[strip_start + row.wrapping_add(1)];
        (word >> (column % STRIP)) & 1 == 1
    }

    pub fn toggle(self, plane: &mut Plane, (row, column): Place) {
        plane.0[self.word(row, column / STRIP)] ^= 1 << (column % STRIP);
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
