//! What the opening leaves, as the search sees it: the dark cells, their runs, and the unsettled
//! clues.
//!
//! Cells and runs share one numbering, so that either can be a variable. Cells come first, row by
//! row. A run lists only its dark cells, since no other can take a bulb or needs one.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::light_up::native::opening::{COLUMN, Opening, ROW, SideMap};

/// A cell, which is true when it holds a bulb, or a run, which is true when one of its cells does.
pub(crate) type Var = u32;

/// Stands where there is no cell. It is always false, and never on the trail. It has a square, so
/// that a write can go there in place of a branch.
pub(super) const NO_CELL: Var = 0;

/// An index is taken modulo this where that spares a check of its bounds.
const SIDES: usize = 4;

/// A dark cell.
#[derive(Clone, Copy, Default)]
struct Square {
    /// The row run and the column run.
    runs: [Var; 2],
    /// The next cell in each of them.
    next: [Var; 2],
    /// The first `clue_count` are the clues beside it.
    clues: [u32; SIDES],
    board_index: u32,
    is_left_open: bool,
    clue_count: u8,
}

/// A run, with a tally of its *candidates*: the cells that are not yet known to be empty.
#[derive(Clone, Copy, Default)]
pub(crate) struct Run {
    pub first: Var,
    /// The exclusive or of the candidates: with one left, it is that cell.
    pub(super) survivor: Var,
    /// The number of candidates, plus [`Run::HAS_BULB`] if it has one.
    pub(super) tally: u16,
    axis: u8,
}

impl Run {
    /// More than any run has cells. It keeps a run with a bulb from ever looking short of
    /// candidates.
    const HAS_BULB: u16 = 1 << 14;

    /// The remainder spares a check of bounds wherever this is an index.
    #[inline(always)]
    pub fn axis(self) -> usize {
        usize::from(self.axis) % 2
    }

    pub fn has_bulb(self) -> bool {
        self.tally >= Self::HAS_BULB
    }

    pub fn candidates(self) -> usize {
        usize::from(self.tally % Self::HAS_BULB)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Clue {
    /// Its open sides, with [`NO_CELL`] for the others.
    pub sides: [Var; SIDES],
    /// The bulbs that it needs on them.
    pub number: u8,
}

impl Clue {
    /// A clue that asks nothing.
    pub const BLANK: Self = Self {
        sides: [NO_CELL; SIDES],
        number: 0,
    };
}

#[derive(Default)]
pub(crate) struct Layout {
    squares: Vec<Square>,
    runs: Vec<Run>,
    clues: Vec<Clue>,
    /// While loading: the open cell at each place of the board.
    open_cells: SideMap<Var>,
    /// While loading: the latest dark cell in each column.
    above: Vec<Var>,
}

impl Layout {
    pub(super) fn load(&mut self, opening: &Opening) {
        self.load_cells(opening);
        self.load_clues(opening);
    }

    /// Whether a cell starts a run is hard to predict, so a new run is always prepared, and kept or
    /// not. That takes one spare run.
    fn load_cells(&mut self, opening: &Opening) {
        let size = opening.size();
        self.squares.clear();
        self.squares
            .resize(1 + opening.dark_count(), Square::default());
        self.runs.clear();
        self.runs.resize(opening.run_count() + 1, Run::default());
        self.open_cells.reset(size, NO_CELL);
        self.above.resize(size.columns, NO_CELL);

        let first_run = self.first_run();
        let squares = &mut self.squares[..];
        let runs = &mut self.runs[..];
        let mut cell = NO_CELL;
        let mut run_count = 0;
        opening.for_each_dark(|place @ (_, column)| {
            cell += 1;
            let latest = [cell - 1, self.above[column]];
            self.above[column] = cell;
            for axis in [ROW, COLUMN] {
                let continues = opening.continues_run(axis, place);
                let previous = select_unpredictable(continues, latest[axis], NO_CELL);
                let previous = &mut squares[previous as usize];
                previous.next[axis] = cell;

                let new_run = first_run + run_count as Var;
                runs[run_count].first = cell;
                runs[run_count].axis = axis as u8;
                run_count += usize::from(!continues);

                let run = select_unpredictable(continues, previous.runs[axis], new_run);
                squares[cell as usize].runs[axis] = run;
                let run = &mut runs[(run - first_run) as usize];
                run.tally += 1;
                run.survivor ^= cell;
            }
            let is_open = opening.is_open(place);
            let square = &mut squares[cell as usize];
            square.board_index = size.index_at(place) as u32;
            square.is_left_open = is_open;
            self.open_cells
                .set(place, select_unpredictable(is_open, cell, NO_CELL));
        });
        self.runs.truncate(run_count);
    }

    fn load_clues(&mut self, opening: &Opening) {
        self.clues.clear();
        opening.for_each_unsettled(|place| {
            let clue = self.clues.len() as u32;
            let sides = self.open_cells.sides_of(place);
            for side in sides {
                let square = &mut self.squares[side as usize];
                square.clues[usize::from(square.clue_count) % SIDES] = clue;
                square.clue_count += u8::from(side != NO_CELL);
            }
            let number = opening.missing_at(place);
            self.clues.push(Clue { sides, number });
        });
    }

    /// One more than the last variable.
    pub fn variables(&self) -> usize {
        self.squares.len() + self.runs.len()
    }

    pub fn cells(&self) -> Range<Var> {
        NO_CELL + 1..self.first_run()
    }

    pub fn is_cell(&self, var: Var) -> bool {
        var < self.first_run()
    }

    /// Whether the opening left a dark cell open.
    pub(super) fn is_left_open(&self, cell: Var) -> bool {
        self.squares[cell as usize].is_left_open
    }

    pub fn board_index(&self, cell: Var) -> usize {
        self.squares[cell as usize].board_index as usize
    }

    /// The inverse of [`Layout::board_index`].
    pub fn cell_at(&self, board_index: usize) -> Var {
        let is_earlier = |square: &Square| (square.board_index as usize) < board_index;
        1 + self.squares[1..].partition_point(is_earlier) as Var
    }

    /// Its row run and its column run.
    pub fn runs_through(&self, cell: Var) -> [Var; 2] {
        self.squares[cell as usize].runs
    }

    pub fn run(&self, run: Var) -> Run {
        self.runs[(run - self.first_run()) as usize]
    }

    /// Each cell of a run, with the other run through that cell.
    #[inline(always)]
    pub fn crossings(&self, run: Var) -> impl Iterator<Item = (Var, Var)> {
        let run = self.run(run);
        let mut next = run.first;
        std::iter::from_fn(move || {
            if next == NO_CELL {
                return None;
            }
            let cell = next;
            let square = &self.squares[cell as usize];
            next = square.next[run.axis()];
            Some((cell, square.runs[1 - run.axis()]))
        })
    }

    #[inline(always)]
    pub fn cells_of(&self, run: Var) -> impl Iterator<Item = Var> {
        self.crossings(run).map(|(cell, _)| cell)
    }

    /// Row by row.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    pub fn clue(&self, clue: u32) -> Clue {
        self.clues[clue as usize]
    }

    pub(super) fn replace_clue(&mut self, index: usize, clue: Clue) {
        self.clues[index] = clue;
    }

    pub fn clue_count_beside(&self, cell: Var) -> u8 {
        self.squares[cell as usize].clue_count
    }

    #[inline(always)]
    pub fn clues_beside(&self, cell: Var) -> impl Iterator<Item = u32> + use<> {
        let square = &self.squares[cell as usize];
        let clues = square.clues;
        (0..square.clue_count).map(move |index| clues[usize::from(index) % SIDES])
    }

    /// Enters a cell's value into the tallies of its runs.
    #[inline(always)]
    pub(super) fn tally(&mut self, cell: Var, has_bulb: bool) {
        let change = TallyChange::of(cell, has_bulb);
        for run in self.runs_through(cell) {
            let run = self.run_mut(run);
            run.tally = run.tally.wrapping_add_signed(change.tally);
            run.survivor ^= change.leaver;
        }
    }

    /// Undoes [`Layout::tally`].
    #[inline(always)]
    pub(super) fn untally(&mut self, cell: Var, has_bulb: bool) {
        let change = TallyChange::of(cell, has_bulb);
        for run in self.runs_through(cell) {
            let run = self.run_mut(run);
            run.tally = run.tally.wrapping_add_signed(-change.tally);
            run.survivor ^= change.leaver;
        }
    }

    fn first_run(&self) -> Var {
        self.squares.len() as Var
    }

    fn run_mut(&mut self, run: Var) -> &mut Run {
        let index = run - self.first_run();
        &mut self.runs[index as usize]
    }
}

/// What a cell's value does to each of its runs.
struct TallyChange {
    tally: i16,
    /// The cell that is a candidate no more, or [`NO_CELL`].
    leaver: Var,
}

impl TallyChange {
    #[inline(always)]
    fn of(cell: Var, has_bulb: bool) -> Self {
        Self {
            tally: if has_bulb { Run::HAS_BULB as i16 } else { -1 },
            leaver: if has_bulb { NO_CELL } else { cell },
        }
    }
}
