//! The board as the search sees it: cells in a frame of walls, and the runs that they form.
//!
//! Cells and runs share one numbering, so that either can be a variable. Cells come first. One column
//! of walls serves as both the right edge of a row and the left edge of the next.

use crate::light_up::{Board, Tile};

/// A cell, which is true when it holds a bulb, or a run, which is true when one of its cells does.
pub(super) type Var = u32;

/// Indexes the pair of runs through a cell.
pub(super) const ROW: usize = 0;
pub(super) const COLUMN: usize = 1;

#[derive(Clone, Copy, Default)]
pub(super) struct Square {
    /// The row run and the column run. Zero, which is no run, for a wall.
    pub runs: [Var; 2],
    /// One bit for each side that has a clue, in the order of [`Layout::sides`].
    pub clue_sides: u8,
    /// The number, if this is a clue.
    pub number: u8,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub first: Var,
    /// One step past the last cell.
    end: Var,
    step: u16,
    /// How many of its cells are not yet known to be empty, plus [`Run::HAS_BULB`] if it has one.
    pub candidates: u16,
    /// The exclusive or of those cells: with one left, it is that cell.
    pub survivor: Var,
}

impl Run {
    /// More than any run has cells. It keeps a run with a bulb from ever looking short of candidates.
    pub const HAS_BULB: u16 = 1 << 14;

    #[inline(always)]
    pub fn cells(self) -> impl Iterator<Item = Var> {
        let mut next = self.first;
        std::iter::from_fn(move || {
            let cell = next;
            next += Var::from(self.step);
            (cell < self.end).then_some(cell)
        })
    }

    pub fn axis(self) -> usize {
        if self.step == 1 { ROW } else { COLUMN }
    }
}

#[derive(Default)]
pub(super) struct Layout {
    width: u32,
    pub squares: Vec<Square>,
    pub runs: Vec<Run>,
    pub clues: Vec<Var>,
}

impl Layout {
    /// Whether a cell starts a run is hard to predict, so a new run is always prepared, and kept or not.
    pub fn load(&mut self, board: &Board) {
        let width = board.size.columns + 1;
        self.width = width as u32;
        self.squares.clear();
        self.squares.resize(width * (board.size.rows + 2), Square::default());
        self.runs.clear();
        self.clues.clear();
        let first_run = self.first_run();
        let mut count = 0;
        for (row, tiles) in board.tiles.chunks_exact(board.size.columns).enumerate() {
            self.runs.resize(count + 2 * width, Run::default());
            let start = (row + 1) * width;
            let (above, here) = self.squares[start - width..].split_at_mut(width);
            let mut row_run = 0;
            for (cell, &tile, above, square) in itertools::izip!(start as Var.., tiles, above, here) {
                if tile != Tile::White {
                    row_run = 0;
                    if let Tile::Clue(number) = tile {
                        square.number = number;
                        self.clues.push(cell);
                    }
                    continue;
                }
                let mut extend = |run: Var, step: u16| {
                    self.runs[count].first = cell;
                    let run = std::hint::select_unpredictable(run == 0, first_run + count as Var, run);
                    let index = (run - first_run) as usize;
                    count += usize::from(index == count);
                    let longer = &mut self.runs[index];
                    (longer.end, longer.step) = (cell + Var::from(step), step);
                    longer.candidates += 1;
                    longer.survivor ^= cell;
                    run
                };
                row_run = extend(row_run, 1);
                square.runs = [row_run, extend(above.runs[COLUMN], width as u16)];
            }
        }
        self.runs.truncate(count);
        for index in 0..self.clues.len() {
            self.add_clue(self.clues[index]);
        }
    }

    fn add_clue(&mut self, clue: Var) {
        for (direction, side) in self.sides(clue).into_iter().enumerate() {
            // Seen from the side, the clue lies in the opposite direction.
            self.squares[side as usize].clue_sides |= 1 << (3 - direction);
        }
    }

    pub fn variables(&self) -> usize {
        self.squares.len() + self.runs.len()
    }

    pub fn first_run(&self) -> Var {
        self.squares.len() as Var
    }

    pub fn is_cell(&self, var: Var) -> bool {
        var < self.first_run()
    }

    pub fn is_white(&self, cell: Var) -> bool {
        self.squares[cell as usize].runs[ROW] != 0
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
        let (change, leaver) = if has_bulb { (Run::HAS_BULB, 0) } else { (u16::MAX, cell) };
        for run in self.runs_through(cell) {
            let run = self.run_mut(run);
            run.candidates =
                if undo { run.candidates.wrapping_sub(change) } else { run.candidates.wrapping_add(change) };
            run.survivor ^= leaver;
        }
    }

    /// Each cell of a run, with the other run through that cell.
    pub fn crossings(&self, run: Var) -> impl Iterator<Item = (Var, Var)> {
        let run = self.run(run);
        let across = 1 - run.axis();
        run.cells().map(move |cell| (cell, self.runs_through(cell)[across]))
    }

    /// Up, left, right and down.
    pub fn sides(&self, cell: Var) -> [Var; 4] {
        [cell - self.width, cell - 1, cell + 1, cell + self.width]
    }

    #[inline(always)]
    pub fn clues_beside(&self, cell: Var) -> impl Iterator<Item = Var> + use<> {
        let (width, mut rest) = (self.width, self.squares[cell as usize].clue_sides);
        std::iter::from_fn(move || {
            let direction = (rest != 0).then(|| rest.trailing_zeros() as usize % 4)?;
            rest &= rest - 1;
            Some(cell.wrapping_add([width.wrapping_neg(), Var::MAX, 1, width][direction]))
        })
    }

    /// The inverse of [`Layout::board_index`].
    pub fn cell_at(&self, index: usize) -> Var {
        let index = index as Var;
        index + self.width + index / (self.width - 1)
    }

    /// The index of a cell on the board without its frame.
    pub fn board_index(&self, cell: Var) -> usize {
        (cell + 1 - self.width - cell / self.width) as usize
    }
}
