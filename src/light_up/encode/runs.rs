//! A board in the terms that the encoders use. A *run* is a longest line of white cells in a row or
//! a column. White cells are numbered row by row from 0, which is also the order of their decision
//! variables.
//!
//! The native engine and the rules must not use this, so that a fault here cannot mislead them too.
//! The order of the runs is part of every stored proof, and never changes.

use crate::base::grid::Cell;
use crate::light_up::Board;

pub(crate) struct Runs {
    /// The white cells of each run.
    pub cells: Vec<Vec<usize>>,
    /// The row run and the column run of each white cell.
    pub through: Vec<[usize; 2]>,
    /// Each clue's number and the white cells on its sides.
    pub clues: Vec<(usize, Vec<usize>)>,
}

impl Runs {
    pub fn of(board: &Board) -> Self {
        let mut white_at = vec![None; board.size.area()];
        let mut runs = Self {
            cells: Vec::new(),
            through: Vec::new(),
            clues: Vec::new(),
        };
        for (white, index) in board.whites().enumerate() {
            white_at[index] = Some(white);
            let (row, column) = board.size.position(index);
            let left = if column > 0 {
                white_at[index - 1]
            } else {
                None
            };
            let above = if row > 0 {
                white_at[index - board.size.columns]
            } else {
                None
            };
            let row_run = runs.extend(left.map(|left| runs.through[left][0]), white);
            let column_run = runs.extend(above.map(|above| runs.through[above][1]), white);
            runs.through.push([row_run, column_run]);
        }
        for (clue, bulbs) in board.clues() {
            let neighbours = board.size.neighbours(clue);
            let sides = neighbours.filter_map(|side| white_at[side]).collect();
            runs.clues.push((bulbs.into(), sides));
        }
        runs
    }

    /// Adds a white cell to a run, or to a new one, and gives that run.
    fn extend(&mut self, run: Option<usize>, white: usize) -> usize {
        let run = run.unwrap_or(self.cells.len());
        if run == self.cells.len() {
            self.cells.push(Vec::new());
        }
        self.cells[run].push(white);
        run
    }

    /// The cells from which a bulb lights `white`, each once.
    pub fn in_sight(&self, white: usize) -> impl Iterator<Item = usize> {
        let [row, column] = self.through[white];
        let rest_of_column = self.cells[column]
            .iter()
            .filter(move |&&cell| cell != white);
        self.cells[row].iter().chain(rest_of_column).copied()
    }
}

/// What constraints are named after.
pub(super) struct Places<'a> {
    runs: &'a Runs,
    whites: Vec<Cell>,
    clues: Vec<Cell>,
}

impl<'a> Places<'a> {
    pub fn of(board: &Board, runs: &'a Runs) -> Self {
        let clues = board
            .clues()
            .map(|(clue, _)| board.size.cell(clue))
            .collect();
        Self {
            runs,
            whites: board.white_cells().collect(),
            clues,
        }
    }

    pub fn clue(&self, clue: usize) -> String {
        format!("clue_{}", self.clues[clue])
    }

    pub fn lit(&self, white: usize) -> String {
        format!("lit_{}", self.whites[white])
    }

    /// After the run's first cell, such as `single_row_r2c1`.
    pub fn run(&self, what: &str, run: usize) -> String {
        let first = self.runs.cells[run][0];
        let axis = if self.runs.through[first][0] == run {
            "row"
        } else {
            "column"
        };
        format!("{what}_{axis}_{}", self.whites[first])
    }
}
