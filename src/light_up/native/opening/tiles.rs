//! The tiles of a board as planes.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::plane::{Frame, Plane, STRIP};
use crate::light_up::{Board, Tile};

/// The codes of the tiles that are not clues. A clue's code is its number.
const WHITE: u8 = 5;
const WALL: u8 = WHITE + 1;

#[derive(Default)]
pub(super) struct Tiles {
    pub white: Plane,
    /// The clues of each number.
    pub clues: [Plane; 5],
    /// A byte for each tile, so that one comparison of vectors makes a word of a plane.
    codes: Vec<u8>,
}

impl Tiles {
    pub fn resize(&mut self, frame: Frame) {
        frame.clear(&mut self.white);
        for clues in &mut self.clues {
            frame.clear(clues);
        }
    }

    /// The planes must have the size of the board.
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, frame: Frame, board: &Board) {
        self.codes.clear();
        self.codes
            .extend(board.tiles.iter().map(|&tile| code_of(tile)));
        // The last row is read in whole strips too.
        self.codes.extend([WALL; STRIP]);
        for strip in 0..frame.strips {
            let overhang = (STRIP * (strip + 1)).saturating_sub(board.size.columns);
            let on_board = u32::MAX >> overhang;
            for row in 0..board.size.rows {
                let first = board.size.index_at((row, STRIP * strip));
                let codes = u8x32::from_slice(simd, &self.codes[first..][..STRIP]);
                let word = frame.word(row, strip);
                self.white.0[word] = on_board & codes.simd_eq(WHITE).to_bitmask() as u32;
                for (number, clues) in self.clues.iter_mut().enumerate() {
                    clues.0[word] = on_board & codes.simd_eq(number as u8).to_bitmask() as u32;
                }
            }
        }
    }
}

/// It is arithmetic in place of a `match`, so that many tiles are coded at once.
#[inline(always)]
fn code_of(tile: Tile) -> u8 {
    let plain = WALL - u8::from(matches!(tile, Tile::White));
    if let Tile::Clue(number) = tile {
        number
    } else {
        plain
    }
}
