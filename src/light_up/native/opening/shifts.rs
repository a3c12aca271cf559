//! Moves sets of cells about a board and along its runs, a block at a time.
//!
//! Within a run, *forward* is to the right or down. In one row, with `x` for a cell of the set:
//!
//! ```text
//! cells           . x . x . # . .
//! fill_forward    . x x x x # . .
//! fill            x x x x x # . .
//! followers       . . . x . # . .
//! ```

use fearless_simd::prelude::*;

use super::axis::ROW;
use super::plane::{BLOCK, Block, DOWN, Frame, LEFT, Offset, Plane, RIGHT, SIDES, STRIP, UP};

/// The shift between a strip's first column and its last.
const ACROSS_STRIP: u32 = u32::BITS - 1;

/// The operations on the planes of one board. A block is named by `at`, its first word.
#[derive(Clone, Copy)]
pub(super) struct Shifts<'a, S: Simd> {
    simd: S,
    pub frame: Frame,
    white: &'a Plane,
}

impl<'a, S: Simd> Shifts<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, frame: Frame, white: &'a Plane) -> Self {
        Self { simd, frame, white }
    }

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
    pub fn look(self, plane: &Plane, at: usize, (down, right): Offset) -> Block<S> {
        let at = at.wrapping_add_signed(down);
        match right {
            0 => self.get(plane, at),
            1 => (self.get(plane, at) >> 1) | self.edge_of_next_strip(plane, at),
            _ => (self.get(plane, at) << 1) | self.edge_of_previous_strip(plane, at),
        }
    }

    /// A look to each side.
    #[inline(always)]
    pub fn look_round(self, plane: &Plane, at: usize) -> [Block<S>; 4] {
        [
            self.look(plane, at, SIDES[UP]),
            self.look(plane, at, SIDES[LEFT]),
            self.look(plane, at, SIDES[RIGHT]),
            self.look(plane, at, SIDES[DOWN]),
        ]
    }

    /// Sets `filled` to the whole runs of `cells`.
    #[inline(always)]
    pub fn fill(self, axis: usize, cells: &Plane, filled: &mut Plane) {
        self.fill_forward(axis, cells, filled);
        self.fill_backward(axis, filled);
    }

    /// Sets `followers` to those of `cells` that are not the first of them in their run, and
    /// returns whether there are any. It leaves `filled` as [`Shifts::fill_forward`] does.
    #[inline(always)]
    pub fn followers(
        self,
        axis: usize,
        cells: &Plane,
        filled: &mut Plane,
        followers: &mut Plane,
    ) -> bool {
        self.fill_forward(axis, cells, filled);
        let back = if axis == ROW { SIDES[LEFT] } else { SIDES[UP] };
        let mut all = self.none();
        for at in self.frame.blocks() {
            let found = self.get(cells, at) & self.look(filled, at, back);
            followers.set(at, found);
            all |= found;
        }
        any(all)
    }

    /// Sets `filled` to `cells`, which must be white, and all that comes after one of them in its
    /// run.
    #[inline(always)]
    fn fill_forward(self, axis: usize, cells: &Plane, filled: &mut Plane) {
        if axis == ROW {
            self.fill_right(cells, filled);
        } else {
            self.fill_down(cells, filled);
        }
    }

    /// Adds all that comes before one of `cells` in its run.
    #[inline(always)]
    pub fn fill_backward(self, axis: usize, cells: &mut Plane) {
        if axis == ROW {
            self.fill_left(cells);
        } else {
            self.fill_up(cells);
        }
    }

    #[inline(always)]
    fn fill_right(self, cells: &Plane, filled: &mut Plane) {
        for at in self.frame.blocks() {
            let white = self.get(self.white, at);
            let entering = white & self.edge_of_previous_strip(filled, at);
            let seeds = self.get(cells, at) | entering;
            // In the sum, a carry flips the bits from the first seed of a run to its wall.
            let flipped = (white + seeds) ^ white;
            filled.set(at, (flipped | seeds) & white);
        }
    }

    /// A carry cannot run this way, so the beam goes by doubling steps: a Kogge-Stone fill.
    #[inline(always)]
    fn fill_left(self, cells: &mut Plane) {
        for at in self.frame.blocks().rev() {
            // The cells from which a whole step to the right is white.
            let mut clear = self.get(self.white, at);
            let entering = clear & self.edge_of_next_strip(cells, at);
            let mut beam = self.get(cells, at) | entering;
            for doubling in 0..STRIP.ilog2() {
                let step: u32 = 1 << doubling;
                beam |= clear & (beam >> step);
                clear &= clear >> step;
            }
            cells.set(at, beam);
        }
    }

    #[inline(always)]
    fn fill_down(self, cells: &Plane, filled: &mut Plane) {
        let body = self.frame.body();
        let cells = &cells.0[body.clone()];
        let white = &self.white.0[body.clone()];
        let mut beam = 0;
        for ((cells, white), filled) in cells.iter().zip(white).zip(&mut filled.0[body]) {
            beam = (beam & white) | cells;
            *filled = beam;
        }
    }

    #[inline(always)]
    fn fill_up(self, cells: &mut Plane) {
        let body = self.frame.body();
        let white = &self.white.0[body.clone()];
        let mut beam = 0;
        for (cells, white) in cells.0[body].iter_mut().zip(white).rev() {
            beam = (beam & white) | *cells;
            *cells = beam;
        }
    }

    /// The last column of the strip to the left, moved to the first.
    #[inline(always)]
    fn edge_of_previous_strip(self, plane: &Plane, at: usize) -> Block<S> {
        self.get(plane, at - self.frame.pitch) >> ACROSS_STRIP
    }

    /// The first column of the strip to the right, moved to the last.
    #[inline(always)]
    fn edge_of_next_strip(self, plane: &Plane, at: usize) -> Block<S> {
        self.get(plane, at + self.frame.pitch) << ACROSS_STRIP
    }
}

/// Whether a block has a cell.
#[inline(always)]
pub(super) fn any<S: Simd>(block: Block<S>) -> bool {
    block.simd_eq(0).any_false()
}
