//! What the opening leaves, as the search sees it: the dark cells, their runs, and the unsettled
//! clues.
//!
//! Cells and runs share one numbering, so that either can be a variable. Cells come first, row by
//! row. A run lists only its dark cells, since no other can take a bulb or needs one.

use crate::base::grid::Size;
use crate::light_up::native::opening::Opening;
use crate::light_up::native::opening::axis::{COLUMN, ROW};

/// A cell, which is true when it holds a bulb, or a run, which is true when one of its cells does.
pub(crate) type Var = u32;

/// Stands where there is no cell. It is always false, and never on the trail.
pub(crate) const NO_CELL: Var = 0;

#[derive(Clone, Copy, Default)]
pub(crate) struct Square {
    /// The row run and the column run.
    runs: [Var; 2],
    /// The next cell in each of them.
    next: [Var; 2],
    /// The first `clue_count` are the clues beside it.
    clues: [u32; 4],
    board_index: u32,
    pub is_open: bool,
    pub clue_count: u8,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Run {
    pub first: Var,
    /// The exclusive or of the cells that are not yet known to be empty: with one left, it is that
    /// cell.
    pub survivor: Var,
    /// How many those are, plus [`Run::HAS_BULB`] if it has one.
    pub candidates: u16,
    axis: u8,
}

impl Run {
    /// More than any run has cells. It keeps a run with a bulb from ever looking short of
    /// candidates.
    pub const HAS_BULB: u16 = 1 << 14;

    #[inline(always)]
    pub fn axis(self) -> usize {
        usize::from(self.axis) % 2
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Clue {
    /// Its open sides, with [`NO_CELL`] for the others.
    pub sides: [Var; 4],
    /// The bulbs that it needs on them.
    pub number: u8,
}

#[derive(Default)]
pub(crate) struct Layout {
    pub squares: Vec<Square>,
    pub runs: Vec<Run>,
    pub clues: Vec<Clue>,
    /// The open cell at each place of the board, inside a frame of [`NO_CELL`].
    open_at: Vec<Var>,
    /// The latest dark cell in each column.
    above: Vec<Var>,
}

impl Layout {
    pub fn load(&mut self, opening: &Opening) {
        self.load_cells(opening);
        self.clues.clear();
        let width = opening.frame.size.columns + 1;
        opening
            .frame
            .for_each(&opening.state.unsettled, |(row, column)| {
                let at = (row + 1) * width + column;
                let sides = [at - width, at - 1, at + 1, at + width].map(|side| self.open_at[side]);
                for side in sides {
                    let square = &mut self.squares[side as usize];
                    square.clues[usize::from(square.clue_count) % 4] = self.clues.len() as u32;
                    square.clue_count += u8::from(side != NO_CELL);
                }
                self.clues.push(Clue {
                    sides,
                    number: opening.missing_at((row, column)),
                });
            });
    }

    /// Whether a cell starts a run is hard to predict, so a new run is always prepared, and kept or
    /// not.
    fn load_cells(&mut self, Opening { frame, state, .. }: &Opening) {
        let Self {
            squares,
            runs,
            open_at,
            above,
            ..
        } = self;
        let (Size { rows, columns }, cells) = (frame.size, state.dark.len());
        squares.clear();
        squares.resize(1 + cells, Square::default());
        runs.clear();
        runs.resize(
            2 * cells - state.continues[ROW].len() - state.continues[COLUMN].len() + 1,
            Run::default(),
        );
        open_at.clear();
        open_at.resize((rows + 2) * (columns + 1), NO_CELL);
        above.resize(columns, NO_CELL);
        let (first_run, mut cell, mut count) = (squares.len() as Var, NO_CELL, 0);
        frame.for_each(&state.dark, |place @ (row, column)| {
            cell += 1;
            let earlier = [cell - 1, std::mem::replace(&mut above[column], cell)];
            for axis in [ROW, COLUMN] {
                let continues = frame.has(&state.continues[axis], place);
                let earlier = &mut squares[(earlier[axis] * Var::from(continues)) as usize];
                earlier.next[axis] = cell;
                (runs[count].first, runs[count].axis) = (cell, axis as u8);
                let run = std::hint::select_unpredictable(
                    continues,
                    earlier.runs[axis],
                    first_run + count as Var,
                );
                count += usize::from(!continues);
                let longer = &mut runs[(run - first_run) as usize];
                longer.candidates += 1;
                longer.survivor ^= cell;
                squares[cell as usize].runs[axis] = run;
            }
            let square = &mut squares[cell as usize];
            (square.board_index, square.is_open) = (
                frame.size.index_at(place) as u32,
                frame.has(&state.open, place),
            );
            open_at[(row + 1) * (columns + 1) + column] = cell * Var::from(square.is_open);
        });
        runs.truncate(count);
    }

    pub fn variables(&self) -> usize {
        self.squares.len() + self.runs.len()
    }

    fn first_run(&self) -> Var {
        self.squares.len() as Var
    }

    pub fn cells(&self) -> std::ops::Range<Var> {
        NO_CELL + 1..self.first_run()
    }

    pub fn is_cell(&self, var: Var) -> bool {
        var < self.first_run()
    }

    pub fn runs_through(&self, cell: Var) -> [Var; 2] {
        self.squares[cell as usize].runs
    }

    pub fn run(&self, run: Var) -> Run {
        self.runs[(run - self.first_run()) as usize]
    }

    fn run_mut(&mut self, run: Var) -> &mut Run {
        let index = run - self.first_run();
        &mut self.runs[index as usize]
    }

    /// Enters a cell's value into the counts of its runs, or with `undo` takes it out again.
    #[inline(always)]
    pub fn count_cell(&mut self, cell: Var, has_bulb: bool, undo: bool) {
        let (change, leaver) = if has_bulb {
            (Run::HAS_BULB, 0)
        } else {
            (u16::MAX, cell)
        };
        for run in self.runs_through(cell) {
            let run = self.run_mut(run);
            run.candidates = if undo {
                run.candidates.wrapping_sub(change)
            } else {
                run.candidates.wrapping_add(change)
            };
            run.survivor ^= leaver;
        }
    }

    /// Each cell of a run, with the other run through that cell.
    #[inline(always)]
    pub fn crossings(&self, run: Var) -> impl Iterator<Item = (Var, Var)> {
        let run = self.run(run);
        let mut next = run.first;
        std::iter::from_fn(move || {
            let square = (next != NO_CELL).then(|| &self.squares[next as usize])?;
            Some((
                std::mem::replace(&mut next, square.next[run.axis()]),
                square.runs[1 - run.axis()],
            ))
        })
    }

    #[inline(always)]
    pub fn cells_of(&self, run: Var) -> impl Iterator<Item = Var> {
        self.crossings(run).map(|(cell, _)| cell)
    }

    pub fn clue(&self, clue: u32) -> Clue {
        self.clues[clue as usize]
    }

    #[inline(always)]
    pub fn clues_beside(&self, cell: Var) -> impl Iterator<Item = u32> + use<> {
        let square = &self.squares[cell as usize];
        let clues = square.clues;
        (0..square.clue_count).map(move |index| clues[usize::from(index) % 4])
    }

    /// The inverse of [`Layout::board_index`].
    pub fn cell_at(&self, index: usize) -> Var {
        1 + self.squares[1..].partition_point(|square| (square.board_index as usize) < index) as Var
    }

    pub fn board_index(&self, cell: Var) -> usize {
        self.squares[cell as usize].board_index as usize
    }
}
