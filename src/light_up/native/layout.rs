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

#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: Var,
    pub step: u32,
    pub len: u32,
    /// How many of its cells are not yet known to be empty.
    pub candidates: u32,
    /// The exclusive or of those cells: with one left, it is that cell.
    pub survivor: Var,
}

impl Run {
    pub fn cells(self) -> impl Iterator<Item = Var> {
        (0..self.len).map(move |offset| self.first + offset * self.step)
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
    pub fn load(&mut self, board: &Board) {
        let width = board.size.columns + 1;
        self.width = width as u32;
        self.squares.clear();
        self.squares.resize(width * (board.size.rows + 2), Square::default());
        self.runs.clear();
        self.clues.clear();
        for (row, tiles) in board.tiles.chunks_exact(board.size.columns).enumerate() {
            for (cell, &tile) in ((row + 1) * width..).zip(tiles) {
                match tile {
                    Tile::White => {
                        let row_run = self.extend(self.squares[cell - 1].runs[ROW], cell as Var, 1);
                        let column_run = self.extend(self.squares[cell - width].runs[COLUMN], cell as Var, self.width);
                        self.squares[cell].runs = [row_run, column_run];
                    }
                    Tile::Clue(number) => self.add_clue(cell as Var, number),
                    Tile::Wall => {}
                }
            }
        }
    }

    /// Adds `cell` to `run`, or to a new run if there is none.
    #[inline]
    fn extend(&mut self, run: Var, cell: Var, step: u32) -> Var {
        if run == 0 {
            self.runs.push(Run { first: cell, step, len: 1, candidates: 1, survivor: cell });
            return self.variables() as Var - 1;
        }
        let longer = self.run_mut(run);
        longer.len += 1;
        longer.candidates += 1;
        longer.survivor ^= cell;
        run
    }

    fn add_clue(&mut self, clue: Var, number: u8) {
        self.squares[clue as usize].number = number;
        self.clues.push(clue);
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

    pub fn run_mut(&mut self, run: Var) -> &mut Run {
        let index = run - self.first_run();
        &mut self.runs[index as usize]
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

    pub fn clues_beside(&self, cell: Var) -> impl Iterator<Item = Var> + use<> {
        let sides = self.sides(cell);
        let mut rest = self.squares[cell as usize].clue_sides;
        std::iter::from_fn(move || {
            let side = *sides.get(rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(side)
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
