//! A board in the terms that both encoders use. White cells are numbered row by row from 0, which
//! is also the order of their decision variables.

use crate::base::grid::Cell;
use crate::light_up::Board;

pub(crate) struct Runs {
    /// The white cells of each maximal row or column of white cells.
    pub cells: Vec<Vec<usize>>,
    /// The row run and the column run of each white cell.
    pub through: Vec<[usize; 2]>,
    /// Each clue's number and the white cells on its sides.
    pub clues: Vec<(usize, Vec<usize>)>,
}

impl Runs {
    pub fn of(board: &Board) -> Self {
        let mut number = vec![None; board.size.area()];
        let mut runs = Self {
            cells: Vec::new(),
            through: Vec::new(),
            clues: Vec::new(),
        };
        for (white, index) in board.whites().enumerate() {
            number[index] = Some(white);
            let (row, column) = board.size.position(index);
            let before = [
                (column > 0).then(|| index - 1),
                (row > 0).then(|| index - board.size.columns),
            ];
            let through = [0, 1].map(|axis| {
                let run = match before[axis].and_then(|index| number[index]) {
                    Some(previous) => runs.through[previous][axis],
                    None => {
                        runs.cells.push(Vec::new());
                        runs.cells.len() - 1
                    }
                };
                runs.cells[run].push(white);
                run
            });
            runs.through.push(through);
        }
        let sides = |clue| {
            board
                .size
                .neighbours(clue)
                .filter_map(|side| number[side])
                .collect()
        };
        runs.clues = board
            .clues()
            .map(|(clue, bulbs)| (usize::from(bulbs), sides(clue)))
            .collect();
        runs
    }

    /// The cells from which a bulb lights `white`, each once.
    pub fn in_sight(&self, white: usize) -> impl Iterator<Item = usize> {
        let [row, column] = self.through[white];
        self.cells[row]
            .iter()
            .chain(
                self.cells[column]
                    .iter()
                    .filter(move |&&other| other != white),
            )
            .copied()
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
