//! The quick search of a board that fits in one 64-bit word, with every cell handled at once.
//!
//! Each row is followed by one bit that is never white, which ends a beam at the edge. These are
//! the bits of a board of 2 rows and 3 columns, on which a step down is a shift by 4:
//!
//! ```text
//! 0 1 2 (3)
//! 4 5 6 (7)
//! ```
//!
//! It is apart from `compact` because it needs neither an opening nor a table for each cell.

use super::MOST_SOLUTIONS;
use crate::base::bits::members;
use crate::light_up::native::opening::ClueStatus;
use crate::light_up::{Board, Instance, Tile};

/// A beam starts with one step, and then doubles its length this often.
const DOUBLINGS: usize = 3;
/// The side that such a beam can cross.
const LONGEST_SIDE: usize = 1 + (1 << DOUBLINGS);
/// A board that takes more positions gains by learning.
const MOST_POSITIONS: u32 = 500;

/// A set of places.
type Cells = u64;

/// Looks for up to `limit` solutions. `None` if the task is too large or too hard.
pub(crate) fn search(Instance { board, marks }: Instance, limit: usize) -> Option<Solutions> {
    if limit > MOST_SOLUTIONS || !Bitboard::can_hold(board) {
        return None;
    }
    let board = Bitboard::of(board);
    let start = Position {
        bulbs: 0,
        open: board.white & !board.cells_at(&marks.dots),
        dark: board.white,
    };
    let mut search = Search {
        board: &board,
        limit,
        positions_left: MOST_POSITIONS,
        solutions: Solutions {
            bulbs: [0; MOST_SOLUTIONS],
            len: 0,
            stride: board.stride,
        },
    };
    search.explore(start, board.cells_at(&marks.bulbs)).ok()?;
    Some(search.solutions)
}

pub(crate) struct Solutions {
    bulbs: [Cells; MOST_SOLUTIONS],
    len: usize,
    stride: u32,
}

impl Solutions {
    /// Each solution's bulbs, in row-major order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = usize>> {
        let board_index = |bit: usize| {
            let row = bit as u32 / self.stride;
            bit - row as usize
        };
        let found = self.bulbs[..self.len].iter();
        found.map(move |&bulbs| members(bulbs).map(board_index))
    }

    fn push(&mut self, bulbs: Cells) {
        self.bulbs[self.len] = bulbs;
        self.len += 1;
    }
}

#[derive(Clone, Copy)]
struct Position {
    bulbs: Cells,
    open: Cells,
    dark: Cells,
}

struct GaveUp;

struct Search<'a> {
    board: &'a Bitboard,
    limit: usize,
    positions_left: u32,
    solutions: Solutions,
}

impl Search<'_> {
    /// It recurses only for a new bulb, so no deeper than there are bulbs.
    fn explore(&mut self, mut position: Position, mut new_bulbs: Cells) -> Result<(), GaveUp> {
        while self.solutions.len < self.limit {
            self.positions_left = self.positions_left.checked_sub(1).ok_or(GaveUp)?;
            let Some(settled) = self.board.propagate(position, new_bulbs) else {
                break;
            };
            if settled.open == 0 {
                self.solutions.push(settled.bulbs);
                break;
            }
            let cell = self.board.choose(settled.open);
            self.explore(settled, cell)?;
            position = settled;
            position.open &= !cell;
            new_bulbs = 0;
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Direction {
    Right,
    Left,
    Down,
    Up,
}

impl Direction {
    const ALL: [Self; 4] = [Self::Right, Self::Left, Self::Down, Self::Up];
}

/// The places that some cells could light, by the number of ways.
struct Lighting {
    at_least_once: Cells,
    at_least_twice: Cells,
}

struct Bitboard {
    /// The bits from one row to the next.
    stride: u32,
    white: Cells,
    /// The clues of each number.
    clues: [Cells; 5],
    /// For each direction, the cells that end a line of 1, 2 and 4 white cells.
    clear: [[Cells; DOUBLINGS]; 4],
}

impl Bitboard {
    fn can_hold(board: &Board) -> bool {
        let size = board.size;
        size.rows.max(size.columns) <= LONGEST_SIDE
            && size.rows * (size.columns + 1) <= Cells::BITS as usize
    }

    fn of(board: &Board) -> Self {
        const WHITE: usize = 5;
        const WALL: usize = 6;
        let stride = board.size.columns + 1;
        let mut by_kind = [0; WALL + 1];
        for (row, tiles) in board.tiles.chunks_exact(board.size.columns).enumerate() {
            for (bit, &tile) in (row * stride..).zip(tiles) {
                let kind = match tile {
                    Tile::Clue(number) => usize::from(number),
                    Tile::White => WHITE,
                    Tile::Wall => WALL,
                };
                by_kind[kind] |= 1 << bit;
            }
        }
        let [clues @ .., white, _walls] = by_kind;
        let mut bitboard = Self {
            stride: stride as u32,
            white,
            clues,
            clear: [[white; DOUBLINGS]; 4],
        };
        for direction in Direction::ALL {
            for doubling in 0..DOUBLINGS - 1 {
                let short = bitboard.clear[direction as usize][doubling];
                let long = short & bitboard.moved(short, direction, 1 << doubling);
                bitboard.clear[direction as usize][doubling + 1] = long;
            }
        }
        bitboard
    }

    fn cells_at(&self, board_indexes: &[usize]) -> Cells {
        let columns = self.stride as usize - 1;
        let mut cells = 0;
        for index in board_indexes {
            let row = index / columns;
            cells |= 1 << (index + row);
        }
        cells
    }

    /// The first open side of a clue, or else the first open cell.
    fn choose(&self, open: Cells) -> Cells {
        let clues = self.clues.iter().fold(0, |all, clues| all | clues);
        let open_sides = open & self.beside(clues);
        let choices = if open_sides != 0 { open_sides } else { open };
        1 << choices.trailing_zeros()
    }

    /// Places bulbs and draws all conclusions. `None` if a rule is broken.
    fn propagate(&self, position: Position, mut new_bulbs: Cells) -> Option<Position> {
        let Position {
            mut bulbs,
            mut open,
            mut dark,
        } = position;
        loop {
            let seen = if new_bulbs == 0 {
                0
            } else {
                self.sight(new_bulbs)
            };
            bulbs |= new_bulbs;
            open &= !(seen | new_bulbs);
            dark &= !(seen | new_bulbs);

            let clues = ClueStatus::of(self.clues, self.sides(bulbs), self.sides(open), 0);
            if clues.broken | (seen & bulbs) != 0 {
                return None;
            }
            let emptied = open & self.beside(clues.full);
            open &= !emptied;
            new_bulbs = open & self.beside(clues.tight);
            if new_bulbs | emptied != 0 {
                continue;
            }

            let lighting = self.lighting(open);
            if dark & !lighting.at_least_once != 0 {
                return None;
            }
            let with_one_light = dark & !lighting.at_least_twice;
            if with_one_light == 0 {
                return Some(Position { bulbs, open, dark });
            }
            new_bulbs = open & (with_one_light | self.sight(with_one_light));
        }
    }

    #[inline(always)]
    fn lighting(&self, open: Cells) -> Lighting {
        let mut at_least_once = open;
        let mut at_least_twice = 0;
        for direction in Direction::ALL {
            let seen = self.beam(open, direction);
            let seen_twice = self.beam(open & seen, direction);
            at_least_twice |= (at_least_once & seen) | seen_twice;
            at_least_once |= seen;
        }
        Lighting {
            at_least_once,
            at_least_twice,
        }
    }

    #[inline(always)]
    fn moved(&self, cells: Cells, direction: Direction, distance: u32) -> Cells {
        match direction {
            Direction::Right => cells << distance,
            Direction::Left => cells >> distance,
            Direction::Down => cells << (distance * self.stride),
            Direction::Up => cells >> (distance * self.stride),
        }
    }

    /// The white cells that `cells` see in one direction (a Kogge-Stone fill).
    #[inline(always)]
    fn beam(&self, cells: Cells, direction: Direction) -> Cells {
        let mut seen = self.white & self.moved(cells, direction, 1);
        for (doubling, clear) in self.clear[direction as usize].iter().enumerate() {
            seen |= clear & self.moved(seen, direction, 1 << doubling);
        }
        seen
    }

    #[inline(always)]
    fn sight(&self, cells: Cells) -> Cells {
        self.beam(cells, Direction::Right)
            | self.beam(cells, Direction::Left)
            | self.beam(cells, Direction::Down)
            | self.beam(cells, Direction::Up)
    }

    /// The places that have one of `cells` on any side.
    #[inline(always)]
    fn beside(&self, cells: Cells) -> Cells {
        let [left, right, up, down] = self.sides(cells);
        left | right | up | down
    }

    /// For each side, the places that have one of `cells` on it.
    #[inline(always)]
    fn sides(&self, cells: Cells) -> [Cells; 4] {
        Direction::ALL.map(|direction| self.moved(cells, direction, 1))
    }
}
