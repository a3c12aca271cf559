//! What the opening leaves, as sets. The dark cells are numbered row by row, and so are the
//! unsettled clues.

use std::hint::select_unpredictable;

use super::bitset::Bitset;
use crate::light_up::native::opening::{COLUMN, Opening, ROW, SideMap};

/// A dark cell.
pub(super) struct Square<const WORDS: usize> {
    /// The cells that it sees, and itself.
    pub sight: Bitset<WORDS>,
    /// The clues beside it, if it is open.
    pub clues: Bitset<WORDS>,
}

pub(super) struct Clue<const WORDS: usize> {
    /// Its open sides.
    pub sides: Bitset<WORDS>,
    /// The bulbs that it needs on them.
    pub number: u32,
}

pub(super) struct Remainder<const WORDS: usize> {
    /// The last is a spare, which stands for every side that is not open. That saves a branch.
    pub squares: Vec<Square<WORDS>>,
    pub clues: Vec<Clue<WORDS>>,
    pub dark: Bitset<WORDS>,
    pub open: Bitset<WORDS>,
    board_indexes: Vec<usize>,
}

impl<const WORDS: usize> Remainder<WORDS> {
    /// The opening must have left this many dark `cells`. They and its clues must each fit in a
    /// set.
    #[inline(always)]
    pub fn of(opening: &Opening, cells: usize) -> Self {
        let mut remainder = Self {
            squares: Vec::new(),
            clues: Vec::with_capacity(opening.unsettled_count()),
            dark: Bitset::EMPTY,
            open: Bitset::EMPTY,
            board_indexes: Vec::with_capacity(cells),
        };
        let open_cells = remainder.load_cells(opening, cells);
        remainder.load_clues(opening, &open_cells);
        remainder
    }

    #[inline(always)]
    pub fn board_indexes_of(&self, cells: Bitset<WORDS>) -> Vec<usize> {
        let mut indexes = Vec::with_capacity(cells.len() as usize);
        indexes.extend(cells.into_iter().map(|cell| self.board_indexes[cell]));
        indexes
    }

    /// Returns the open cell at each place, or else the spare square.
    #[inline(always)]
    fn load_cells(&mut self, opening: &Opening, cells: usize) -> SideMap<u16> {
        let size = opening.size();
        let spare = cells;
        let mut open_cells = SideMap::default();
        open_cells.reset(size, spare as u16);
        // A run is named by its first cell, and its cells are kept under that and its axis.
        let mut runs = vec![[Bitset::EMPTY; 2]; cells];
        let mut runs_through = Vec::with_capacity(cells);
        let mut row_run = 0;
        let mut column_runs = vec![0; size.columns];
        opening.for_each_dark(
            #[inline(always)]
            |place @ (_, column)| {
                let cell = self.board_indexes.len();
                for (axis, run) in [(ROW, &mut row_run), (COLUMN, &mut column_runs[column])] {
                    *run = select_unpredictable(opening.continues_run(axis, place), *run, cell);
                    runs[*run][axis].insert(cell);
                }
                runs_through.push([row_run, column_runs[column]]);
                self.board_indexes.push(size.index_at(place));
                let is_open = opening.is_open(place);
                self.dark |= Bitset::of(cell);
                self.open |= Bitset::of(cell).only_if(is_open);
                open_cells.set(place, select_unpredictable(is_open, cell, spare) as u16);
            },
        );
        let sights = runs_through
            .into_iter()
            .map(|[row, column]| runs[row][ROW] | runs[column][COLUMN]);
        let square_with = |sight| Square {
            sight,
            clues: Bitset::EMPTY,
        };
        self.squares = sights.chain([Bitset::EMPTY]).map(square_with).collect();
        open_cells
    }

    #[inline(always)]
    fn load_clues(&mut self, opening: &Opening, open_cells: &SideMap<u16>) {
        opening.for_each_unsettled(
            #[inline(always)]
            |place| {
                let clue = self.clues.len();
                let mut sides = Bitset::EMPTY;
                for side in open_cells.sides_of(place) {
                    let side = usize::from(side);
                    sides |= Bitset::of(side);
                    self.squares[side].clues.insert(clue);
                }
                self.clues.push(Clue {
                    sides: sides & self.open,
                    number: opening.missing_at(place).into(),
                });
            },
        );
    }
}
