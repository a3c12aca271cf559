//! The quick search where the opening leaves at most a few hundred cells.
//!
//! A cell *closes* when it stops being open. A rule can only say something new when one of its
//! cells closes, so only those rules are looked at. A cell is *critical* if some rule could spare
//! just one of its open cells: a decision there is likely to settle others.
//!
//! It is apart from `bitboard` because its cells are scattered over a board of any size, where no
//! shift finds a neighbour.
//!
//! The work is inlined into one function, which is compiled for each kind of vector instructions.

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch};

use super::MOST_SOLUTIONS;
use super::bitset::Bitset;
use super::remainder::{Clue, Remainder, Square};
use crate::light_up::native::opening::Opening;

/// A board that takes more positions gains by learning.
const MOST_POSITIONS: usize = 300;
/// A board that needs more decisions at once is loose, so that any will do.
const CAREFUL_DECISIONS: usize = 8;
/// What speaks for a cell as the next decision, where each critical cell in its sight is worth 1.
const WORTH_OF_A_CLUE: u32 = 2;
const WORTH_OF_A_DEAD_END: u32 = 4;

/// Looks for up to `limit` solutions, each as the bulbs that the opening lacks. `None` if the task
/// is too large or too hard.
pub(crate) fn search(level: Level, opening: &Opening, limit: usize) -> Option<Vec<Vec<usize>>> {
    if limit > MOST_SOLUTIONS {
        return None;
    }
    dispatch!(level, _ => {
        let cells = opening.dark_count();
        let words = cells.max(opening.unsettled_count()).div_ceil(u64::BITS as usize);
        match words {
            0..=1 => Search::new(&Remainder::<1>::of(opening, cells)).explore(limit),
            2 => Search::new(&Remainder::<2>::of(opening, cells)).explore(limit),
            3..=4 => Search::new(&Remainder::<4>::of(opening, cells)).explore(limit),
            5..=8 => Search::new(&Remainder::<8>::of(opening, cells)).explore(limit),
            _ => None,
        }
    })
}

/// A decision for a bulb, whose other way is still to be tried.
struct Untried<const WORDS: usize> {
    cell: usize,
    /// The position of the decision, with the cell empty.
    position: Position<WORDS>,
}

struct Search<'a, const WORDS: usize> {
    board: &'a Remainder<WORDS>,
    untried: Vec<Untried<WORDS>>,
    /// How often each cell has broken a rule by staying empty.
    dead_ends: Vec<u32>,
}

impl<'a, const WORDS: usize> Search<'a, WORDS> {
    #[inline(always)]
    fn new(board: &'a Remainder<WORDS>) -> Self {
        Self {
            board,
            untried: Vec::with_capacity(2 * CAREFUL_DECISIONS),
            dead_ends: vec![0; board.squares.len()],
        }
    }

    #[inline(always)]
    fn explore(mut self, limit: usize) -> Option<Vec<Vec<usize>>> {
        let board = self.board;
        let mut solutions = Vec::new();
        let mut position = Position::start(board);
        // Taking every cell as newly closed has each rule looked at once.
        let mut is_alive = position.propagate(board, Bitset::EMPTY, board.dark);
        for _ in 0..MOST_POSITIONS {
            if is_alive && let Some(cell) = self.choose(&position) {
                self.untried.push(Untried {
                    cell,
                    position: position.without(cell),
                });
                is_alive = position.propagate(board, Bitset::of(cell), Bitset::EMPTY);
                continue;
            }
            if is_alive {
                solutions.push(board.board_indexes_of(position.bulbs));
            }
            if solutions.len() >= limit {
                return Some(solutions);
            }
            let Some(untried) = self.untried.pop() else {
                return Some(solutions);
            };
            position = untried.position;
            is_alive = position.propagate(board, Bitset::EMPTY, Bitset::of(untried.cell));
            self.dead_ends[untried.cell] += u32::from(!is_alive);
        }
        None
    }

    /// An open cell, if there is one: at first the one on which a bulb promises the most
    /// conclusions.
    #[inline(always)]
    fn choose(&self, position: &Position<WORDS>) -> Option<usize> {
        let critical = position.critical & position.open;
        if critical.is_empty() || self.untried.len() >= CAREFUL_DECISIONS {
            return critical.first().or(position.open.first());
        }
        let mut best_cell = 0;
        let mut best_worth = 0;
        for cell in critical {
            let Square { sight, clues } = self.board.squares[cell];
            let worth = (sight & critical).len()
                + WORTH_OF_A_CLUE * clues.len()
                + WORTH_OF_A_DEAD_END * self.dead_ends[cell];
            best_cell = select_unpredictable(worth > best_worth, cell, best_cell);
            best_worth = best_worth.max(worth);
        }
        Some(best_cell)
    }
}

/// What the rules say of a position.
struct Conclusions<const WORDS: usize> {
    is_broken: bool,
    /// The open cells that need a bulb.
    forced: Bitset<WORDS>,
    /// The open cells that can have none.
    emptied: Bitset<WORDS>,
}

#[derive(Clone, Copy)]
struct Position<const WORDS: usize> {
    bulbs: Bitset<WORDS>,
    open: Bitset<WORDS>,
    dark: Bitset<WORDS>,
    /// It only guides decisions, and so may be out of date.
    critical: Bitset<WORDS>,
}

impl<const WORDS: usize> Position<WORDS> {
    #[inline(always)]
    fn start(board: &Remainder<WORDS>) -> Self {
        Self {
            bulbs: Bitset::EMPTY,
            open: board.open,
            dark: board.dark,
            critical: Bitset::EMPTY,
        }
    }

    #[inline(always)]
    fn without(mut self, cell: usize) -> Self {
        self.open -= Bitset::of(cell);
        self
    }

    /// Places the `forced` bulbs, and draws all conclusions from them and from the cells that were
    /// just `emptied`. Returns false if a rule is broken.
    #[inline(always)]
    fn propagate(
        &mut self,
        board: &Remainder<WORDS>,
        mut forced: Bitset<WORDS>,
        mut emptied: Bitset<WORDS>,
    ) -> bool {
        // A copy can stay in registers.
        let mut next = *self;
        loop {
            let mut lit = Bitset::EMPTY;
            let mut lit_bulbs = Bitset::EMPTY;
            for bulb in forced {
                lit_bulbs |= lit & Bitset::of(bulb);
                lit |= board.squares[bulb].sight;
            }
            let closed = emptied | (next.open & lit);
            next.bulbs |= forced;
            next.open -= lit;
            next.dark -= lit;

            let found = next.apply_rules(board, closed);
            forced = found.forced;
            emptied = found.emptied;
            let clashes = lit_bulbs | (forced & emptied);
            if found.is_broken | !clashes.is_empty() {
                return false;
            }
            if (forced | emptied).is_empty() {
                *self = next;
                return true;
            }
            next.open -= emptied;
        }
    }

    /// Looks at the clues beside the `closed` cells, and at the dark cells that they could have
    /// lit. It also notes the critical cells.
    #[inline(always)]
    fn apply_rules(
        &mut self,
        board: &Remainder<WORDS>,
        closed: Bitset<WORDS>,
    ) -> Conclusions<WORDS> {
        let mut in_sight = Bitset::EMPTY;
        let mut clues = Bitset::EMPTY;
        for cell in closed {
            in_sight |= board.squares[cell].sight;
            clues |= board.squares[cell].clues;
        }
        let mut found = Conclusions {
            is_broken: false,
            forced: Bitset::EMPTY,
            emptied: Bitset::EMPTY,
        };
        for clue in clues {
            let Clue { sides, number } = board.clues[clue];
            let open_sides = sides & self.open;
            let has = (sides & self.bulbs).len();
            let may_have = has + open_sides.len();
            found.is_broken |= (has > number) | (may_have < number);
            found.emptied |= open_sides.only_if(has == number);
            found.forced |= open_sides.only_if(may_have == number);
            self.critical |= open_sides.only_if(may_have == number + 1);
        }
        for cell in in_sight & self.dark {
            let lights = board.squares[cell].sight & self.open;
            let count = lights.len();
            found.is_broken |= count == 0;
            found.forced |= lights.only_if(count == 1);
            self.critical |= lights.only_if(count == 2);
        }
        found
    }
}
