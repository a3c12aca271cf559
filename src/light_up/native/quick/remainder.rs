//! What the opening leaves, as sets. The dark cells are numbered row by row, and so are the
//! unsettled clues.

use std::hint::select_unpredictable;

use crate::light_up::native::opening::Opening;
use crate::light_up::native::opening::axis::{COLUMN, ROW};
use crate::light_up::native::quick::bitset::Bitset;

pub(crate) struct Square<const WORDS: usize> {
    /// The cells that it sees, and itself.
    pub sight: Bitset<WORDS>,
    /// The clues beside it.
    pub clues: Bitset<WORDS>,
}

pub(crate) struct Clue<const WORDS: usize> {
    pub sides: Bitset<WORDS>,
    /// The bulbs that it needs on them.
    pub number: u32,
}

pub(crate) struct Remainder<const WORDS: usize> {
    pub squares: Vec<Square<WORDS>>,
    pub clues: Vec<Clue<WORDS>>,
    pub board_indexes: Vec<usize>,
    pub dark: Bitset<WORDS>,
    pub open: Bitset<WORDS>,
}

impl<const WORDS: usize> Remainder<WORDS> {
    /// The opening must have left this many dark `cells`. They and its clues must each fit in a
    /// set.
    #[inline(always)]
    pub fn of(opening: &Opening, cells: usize) -> Self {
        let Opening { frame, state, .. } = opening;
        let (mut dark, mut open, mut board_indexes) =
            (Bitset::EMPTY, Bitset::EMPTY, Vec::with_capacity(cells));
        // A run is kept under its first cell.
        let (mut runs, mut runs_through) =
            (vec![[Bitset::EMPTY; 2]; cells], Vec::with_capacity(cells));
        let (mut row_run, mut column_runs) = (0, vec![0; frame.size.columns]);
        // The open cell at each place, inside a frame. Where there is none, it is one past the
        // last.
        let width = frame.size.columns + 1;
        let mut open_at = vec![cells as u16; (frame.size.rows + 2) * width];
        frame.for_each(
            &state.dark,
            #[inline(always)]
            |place @ (row, column)| {
                let (cell, is_open) = (board_indexes.len(), frame.has(&state.open, place));
                for (axis, run) in [(ROW, &mut row_run), (COLUMN, &mut column_runs[column])] {
                    *run =
                        select_unpredictable(frame.has(&state.continues[axis], place), *run, cell);
                    runs[*run][axis].insert(cell);
                }
                runs_through.push((row_run, column_runs[column]));
                board_indexes.push(frame.size.index_at(place));
                dark |= Bitset::of(cell);
                open |= Bitset::of(cell).only_if(is_open);
                open_at[(row + 1) * width + column] =
                    select_unpredictable(is_open, cell, cells) as u16;
            },
        );
        let sights = runs_through
            .into_iter()
            .map(|(row, column)| runs[row][ROW] | runs[column][COLUMN]);
        let mut squares: Vec<_> = sights
            .chain([Bitset::EMPTY])
            .map(|sight| Square {
                sight,
                clues: Bitset::EMPTY,
            })
            .collect();
        let mut clues = Vec::with_capacity(state.unsettled.len());
        frame.for_each(
            &state.unsettled,
            #[inline(always)]
            |place @ (row, column)| {
                let (at, mut sides) = ((row + 1) * width + column, Bitset::EMPTY);
                for side in
                    [at - width, at - 1, at + 1, at + width].map(|side| usize::from(open_at[side]))
                {
                    sides |= Bitset::of(side);
                    squares[side].clues.insert(clues.len());
                }
                clues.push(Clue {
                    sides: sides & open,
                    number: opening.missing_at(place).into(),
                });
            },
        );
        Self {
            squares,
            clues,
            board_indexes,
            dark,
            open,
        }
    }
}
