//! The runs and clues of a board. A *white* is a white cell's number, counted row by row from 0.
//!
//! The encoders find their runs by other code, so that one fault cannot mislead every engine.

use crate::base::budget::Budget;
use crate::base::finding::Stop;
use crate::base::grid::Size;
use crate::light_up::Board;

/// For a cell whose run is not found yet.
const NO_RUN: usize = usize::MAX;

pub(super) struct Clue {
    pub number: usize,
    /// The whites beside it.
    pub sides: Vec<usize>,
}

pub(super) struct Geometry {
    /// The index on the board of each white.
    pub cells: Vec<usize>,
    /// The whites of each run.
    pub runs: Vec<Vec<usize>>,
    /// The row run and the column run of each white.
    pub runs_through: Vec<[usize; 2]>,
    pub clues: Vec<Clue>,
    /// The clues beside each white.
    pub clues_beside: Vec<Vec<usize>>,
}

impl Geometry {
    pub fn of(board: &Board, budget: &Budget) -> Result<Self, Stop> {
        let cells: Vec<_> = board.whites().collect();
        let mut white_at = vec![None; board.size.area()];
        for (white, &cell) in cells.iter().enumerate() {
            white_at[cell] = Some(white);
        }
        let mut geometry = Self {
            runs: Vec::new(),
            runs_through: vec![[NO_RUN; 2]; cells.len()],
            clues: Vec::new(),
            clues_beside: vec![Vec::new(); cells.len()],
            cells,
        };
        budget.check_clock()?;
        geometry.find_runs(board.size, &white_at);
        budget.check_clock()?;
        geometry.find_clues(board, &white_at);
        budget.check_clock()?;
        Ok(geometry)
    }

    /// Walks from the first cell of each run to the wall or the edge that ends it.
    fn find_runs(&mut self, size: Size, white_at: &[Option<usize>]) {
        for (first, &cell) in self.cells.iter().enumerate() {
            for axis in 0..2 {
                if self.runs_through[first][axis] != NO_RUN {
                    continue;
                }
                let line = if axis == 0 {
                    let end_of_row = (cell + 1).next_multiple_of(size.columns);
                    white_at[cell..end_of_row].iter().step_by(1)
                } else {
                    white_at[cell..].iter().step_by(size.columns)
                };
                let run: Vec<_> = line.map_while(|&white| white).collect();
                for &white in &run {
                    self.runs_through[white][axis] = self.runs.len();
                }
                self.runs.push(run);
            }
        }
    }

    fn find_clues(&mut self, board: &Board, white_at: &[Option<usize>]) {
        for (wall, number) in board.clues() {
            let neighbours = board.size.neighbours(wall);
            let sides: Vec<_> = neighbours.filter_map(|side| white_at[side]).collect();
            for &side in &sides {
                self.clues_beside[side].push(self.clues.len());
            }
            self.clues.push(Clue {
                number: number.into(),
                sides,
            });
        }
    }

    /// The other run through a white of `run`.
    pub fn crossing(&self, run: usize, white: usize) -> usize {
        let [row_run, column_run] = self.runs_through[white];
        row_run + column_run - run
    }
}
