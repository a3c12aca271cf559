//! A board that fits in one 64-bit word, searched with every cell handled at once.
//!
//! The inferences are the three rules, and the search tries a bulb and no bulb on an open cell, so
//! it is exact. It learns nothing, so it gives up after a fixed number of nodes and leaves the
//! board to the general search.
//!
//! Each row is followed by one bit that is never white, which ends a beam at the edge.

use crate::base::bits::members;
use crate::light_up::native::opening::clue_status::ClueStatus;
use crate::light_up::{Instance, Tile};

/// Three doublings carry a beam this far.
const LONGEST_SIDE: usize = 9;
const MOST_NODES: u32 = 500;
/// The most solutions that it will look for.
const MOST_SOLUTIONS: usize = 2;

#[derive(Clone, Copy)]
struct State {
    bulbs: u64,
    /// The cells that may still take a bulb.
    open: u64,
    dark: u64,
}

pub(crate) struct Bitboard {
    stride: u32,
    white: u64,
    /// The clues with each number.
    clues: [u64; 5],
    /// For each direction, the cells with 1, 2 and 4 white cells in a row up to and including them.
    clear: [[u64; 3]; 4],
    nodes_left: u32,
    limit: usize,
    found: usize,
    solutions: [u64; MOST_SOLUTIONS],
}

impl Bitboard {
    /// Looks for up to `limit` solutions. `None` if the board is too large or too hard.
    pub fn search(Instance { board, marks }: Instance, limit: usize) -> Option<Self> {
        let (rows, columns) = (board.size.rows, board.size.columns);
        if rows.max(columns) > LONGEST_SIDE || rows * (columns + 1) > 64 || limit > MOST_SOLUTIONS {
            return None;
        }
        let mut by_kind = [0; 7];
        for (row, tiles) in board.tiles.chunks_exact(columns).enumerate() {
            for (bit, &tile) in (row * (columns + 1)..).zip(tiles) {
                let kind = match tile {
                    Tile::Clue(number) => usize::from(number),
                    Tile::White => 5,
                    Tile::Wall => 6,
                };
                by_kind[kind] |= 1 << bit;
            }
        }
        let [clues @ .., white, _] = by_kind;
        let (stride, clear, solutions) = (columns as u32 + 1, [[white; 3]; 4], [0; MOST_SOLUTIONS]);
        let mut bits = Self {
            stride,
            white,
            clues,
            clear,
            nodes_left: MOST_NODES,
            limit,
            found: 0,
            solutions,
        };
        for direction in 0..4 {
            for doubling in 0..2 {
                let clear = bits.clear[direction][doubling];
                bits.clear[direction][doubling + 1] =
                    clear & bits.moved(clear, direction, 1 << doubling);
            }
        }
        let word = |cells: &[usize]| {
            cells
                .iter()
                .fold(0, |word, cell| word | 1 << (cell + cell / columns))
        };
        bits.explore(
            State {
                bulbs: 0,
                open: white & !word(&marks.dots),
                dark: white,
            },
            word(&marks.bulbs),
        )?;
        Some(bits)
    }

    /// Each solution's bulbs, in row-major order.
    pub fn solutions(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = usize>> {
        self.solutions[..self.found]
            .iter()
            .map(|&bulbs| members(bulbs).map(|bit| bit - (bit as u32 / self.stride) as usize))
    }

    /// It recurses only for a new bulb, so no deeper than there are bulbs.
    fn explore(&mut self, mut state: State, mut new_bulbs: u64) -> Option<()> {
        while self.found < self.limit {
            self.nodes_left = self.nodes_left.checked_sub(1)?;
            let Some(settled) = self.propagate(state, new_bulbs) else {
                break;
            };
            if settled.open == 0 {
                self.solutions[self.found] = settled.bulbs;
                self.found += 1;
                break;
            }
            let beside_clues =
                settled.open & self.beside(self.clues.iter().fold(0, |all, clues| all | clues));
            let choices = if beside_clues != 0 {
                beside_clues
            } else {
                settled.open
            };
            let cell = 1 << choices.trailing_zeros();
            self.explore(settled, cell)?;
            (state, new_bulbs) = (
                State {
                    open: settled.open & !cell,
                    ..settled
                },
                0,
            );
        }
        Some(())
    }

    /// Places bulbs and draws all conclusions. `None` if a rule is broken.
    fn propagate(
        &self,
        State {
            mut bulbs,
            mut open,
            mut dark,
        }: State,
        mut new_bulbs: u64,
    ) -> Option<State> {
        loop {
            let seen = self.sight(new_bulbs);
            bulbs |= new_bulbs;
            open &= !(seen | new_bulbs);
            dark &= !(seen | new_bulbs);
            let ClueStatus {
                broken,
                full,
                tight,
                ..
            } = ClueStatus::of(self.clues, self.sides(bulbs), self.sides(open), 0);
            if broken | (seen & bulbs) != 0 {
                return None;
            }
            let emptied = open & self.beside(full);
            open &= !emptied;
            new_bulbs = open & self.beside(tight);
            if new_bulbs | emptied != 0 {
                continue;
            }
            // The cells with at least one, and at least two, ways to be lit.
            let (mut one, mut two) = (open, 0);
            for direction in 0..4 {
                let once = self.beam(open, direction);
                two |= (one & once) | self.beam(open & once, direction);
                one |= once;
            }
            if dark & !one != 0 {
                return None;
            }
            let needy = dark & !two;
            if needy == 0 {
                return Some(State { bulbs, open, dark });
            }
            new_bulbs = open & (needy | self.sight(needy));
        }
    }

    #[inline(always)]
    fn moved(&self, cells: u64, direction: usize, distance: u32) -> u64 {
        match direction {
            0 => cells << distance,
            1 => cells >> distance,
            2 => cells << (distance * self.stride),
            _ => cells >> (distance * self.stride),
        }
    }

    /// The white cells that `cells` see in one direction (a Kogge-Stone fill).
    #[inline(always)]
    fn beam(&self, cells: u64, direction: usize) -> u64 {
        let mut seen = self.white & self.moved(cells, direction, 1);
        for (doubling, clear) in self.clear[direction].iter().enumerate() {
            seen |= clear & self.moved(seen, direction, 1 << doubling);
        }
        seen
    }

    #[inline(always)]
    fn sight(&self, cells: u64) -> u64 {
        self.beam(cells, 0) | self.beam(cells, 1) | self.beam(cells, 2) | self.beam(cells, 3)
    }

    #[inline(always)]
    fn beside(&self, cells: u64) -> u64 {
        self.sides(cells)
            .into_iter()
            .fold(0, |all, side| all | side)
    }

    /// For each side, the places that have one of `cells` on it.
    #[inline(always)]
    fn sides(&self, cells: u64) -> [u64; 4] {
        [0, 1, 2, 3].map(|direction| self.moved(cells, direction, 1))
    }
}
