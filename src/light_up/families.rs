//! Families of random Light Up boards.
//!
//! To *plant* a solution is to light a board of plain walls at random, and then to number walls
//! after those bulbs. A seed must keep giving the same board, so the order in which random numbers
//! are drawn is fixed.

use std::ops::Range;

use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};

use crate::base::grid::Size;
use crate::base::random::Rng;
use crate::light_up::rules::sight;
use crate::light_up::{Board, Tile};

/// The shares of walls between a nearly empty board and one that falls into small pieces.
const USUAL_WALLS: Range<f64> = 0.05..0.35;

pub(crate) fn of_tiles(size: Size, tile: impl FnMut(usize) -> Tile) -> Board {
    Board {
        size,
        tiles: (0..size.area()).map(tile).collect(),
    }
}

/// Plain walls on the cells that are picked, and white cells elsewhere.
fn of_walls(size: Size, mut is_wall: impl FnMut(usize) -> bool) -> Board {
    of_tiles(size, |cell| {
        if is_wall(cell) {
            Tile::Wall
        } else {
            Tile::White
        }
    })
}

/// A solution of the board with its numbers ignored: a bulb on each cell, in the given order, that
/// is still dark. The order must have every white cell.
pub(crate) fn light_greedily(board: &Board, order: impl IntoIterator<Item = usize>) -> Vec<bool> {
    let mut has_bulb = vec![false; board.size.area()];
    let mut is_lit = vec![false; board.size.area()];
    for cell in order {
        if board.is_white(cell) && !is_lit[cell] {
            has_bulb[cell] = true;
            for seen in sight(board, cell) {
                is_lit[seen] = true;
            }
        }
    }
    has_bulb
}

/// Numbers the walls that are `wanted` after the bulbs, and leaves the others plain.
pub(crate) fn number_walls(
    board: &mut Board,
    has_bulb: &[bool],
    mut wanted: impl FnMut(Tile) -> bool,
) {
    let size = board.size;
    for (cell, tile) in board.tiles.iter_mut().enumerate() {
        if *tile == Tile::White {
            continue;
        }
        let bulbs = size.neighbours(cell).filter(|&side| has_bulb[side]).count();
        *tile = if wanted(*tile) {
            Tile::Clue(bulbs as u8)
        } else {
            Tile::Wall
        };
    }
}

pub(crate) fn shuffled_whites(rng: &mut Rng, board: &Board) -> Vec<usize> {
    let mut whites: Vec<_> = board.whites().collect();
    whites.shuffle(rng);
    whites
}

/// Numbers a share of the walls after a random solution, which makes the board solvable.
pub(crate) fn plant(rng: &mut Rng, mut board: Board, numbered: f64) -> Board {
    let has_bulb = light_greedily(&board, shuffled_whites(rng, &board));
    number_walls(&mut board, &has_bulb, |_| rng.random_bool(numbered));
    board
}

/// Random walls, numbered after a random solution: solvable, and seldom unique.
pub(crate) fn planted(rng: &mut Rng, size: Size, walls: f64, numbered: f64) -> Board {
    let board = of_walls(size, |_| rng.random_bool(walls));
    plant(rng, board, numbered)
}

/// Zeros at the ends of rows, so that many rows need a bulb from few columns. Often unsolvable.
pub(crate) fn crowded_runs(rng: &mut Rng, size: Size) -> Board {
    let mut board = planted(rng, size, 0.05, 0.0);
    for (index, row) in board.tiles.chunks_mut(size.columns).enumerate() {
        if rng.random_bool(0.8) {
            row[0] = Tile::Clue(0);
            let walls = rng.random_range(1..=2);
            // The cell beside the zero is spared: it is the one that needs the row's bulb.
            for tile in row.iter_mut().skip(2).rev().take(walls) {
                *tile = Tile::Wall;
            }
        }
        if index % 2 == 1 {
            row.reverse();
        }
    }
    board
}

/// `holes + 1` rows that each need a bulb, across `holes` columns: unsolvable, and exponential for
/// SAT.
#[cfg(test)]
pub(crate) fn pigeonhole(holes: usize) -> Board {
    let size = Size::new(holes + 1, holes + 4);
    of_tiles(size, |cell| {
        let (row, column) = size.position(cell);
        let from_zero = if row % 2 == 0 {
            column
        } else {
            size.columns - 1 - column
        };
        match from_zero {
            0 => Tile::Clue(0),
            far if far > holes + 1 => Tile::Wall,
            _ => Tile::White,
        }
    })
}

/// Moves one clue up or down by one, or numbers one plain wall. Does nothing without walls.
pub(crate) fn nudge_a_clue(rng: &mut Rng, board: &mut Board) {
    let clue = board.clues().map(|(clue, _)| clue).choose(rng);
    let walls = (0..board.size.area()).filter(|&cell| !board.is_white(cell));
    if let Some(wall) = clue.or_else(|| walls.choose(rng)) {
        board.tiles[wall] = Tile::Clue(match board.tiles[wall] {
            Tile::Clue(bulbs) if bulbs == 4 || (bulbs > 0 && rng.random()) => bulbs - 1,
            Tile::Clue(bulbs) => bulbs + 1,
            _ => rng.random_range(0..=4),
        });
    }
}

/// Walls on one colour of a chessboard, which lets clues reach 3 and 4 and touch corner to corner.
fn lattice(rng: &mut Rng, size: Size) -> Board {
    let colour = rng.random_range(0..2);
    of_walls(size, |cell| {
        let (row, column) = size.position(cell);
        (row + column) % 2 == colour && rng.random_bool(0.6)
    })
}

/// Plain walls, on a share of the cells that is drawn from a range.
fn scattered(rng: &mut Rng, size: Size, shares: Range<f64>) -> Board {
    let walls = rng.random_range(shares);
    planted(rng, size, walls, 0.0)
}

/// A board of any density and pattern of walls. It is solvable unless `may_be_unsolvable`.
pub(crate) fn any_family(rng: &mut Rng, size: Size, may_be_unsolvable: bool) -> Board {
    let numbered = if rng.random_ratio(1, 3) {
        1.0
    } else {
        rng.random()
    };
    let mut board = match rng.random_range(0..8) {
        0 => crowded_runs(rng, size),
        1 => lattice(rng, size),
        2 => scattered(rng, size, 0.0..1.0),
        _ => scattered(rng, size, USUAL_WALLS),
    };
    if may_be_unsolvable && board.clues().next().is_some() {
        return board;
    }
    board = plant(rng, board, numbered);
    if may_be_unsolvable && rng.random_ratio(1, 3) {
        nudge_a_clue(rng, &mut board);
    }
    board
}
