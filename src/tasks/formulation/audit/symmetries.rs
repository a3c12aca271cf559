//! The turns and mirrors that map a puzzle onto itself.

use crate::base::grid::Size;
use crate::puzzle::Puzzle;

/// One of the eight symmetries of a square.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    size: Size,
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
}

impl Symmetry {
    pub fn identity(size: Size) -> Self {
        Self {
            size,
            flips_rows: false,
            flips_columns: false,
            transposes: false,
        }
    }

    /// The identity comes first.
    pub fn all_of(puzzle: &Puzzle) -> Vec<Self> {
        let size = puzzle.size();
        let choices = itertools::iproduct!([false, true], [false, true], [false, true]);
        let symmetries = choices.map(|(flips_rows, flips_columns, transposes)| Self {
            size,
            flips_rows,
            flips_columns,
            transposes,
        });
        symmetries
            .filter(|symmetry| !symmetry.transposes || size.rows == size.columns)
            .filter(|symmetry| match puzzle {
                Puzzle::LightUp(board) => symmetry.keeps(&board.tiles),
                Puzzle::Garden(garden) => symmetry.keeps(&garden.ground),
            })
            .collect()
    }

    /// The images of the cells, in reading order.
    pub fn image(self, cells: &[usize]) -> Vec<usize> {
        let mut images: Vec<_> = cells.iter().map(|&cell| self.of(cell)).collect();
        images.sort_unstable();
        images
    }

    fn keeps<T: PartialEq>(self, cells: &[T]) -> bool {
        (0..cells.len()).all(|cell| cells[cell] == cells[self.of(cell)])
    }

    fn of(self, cell: usize) -> usize {
        let (mut row, mut column) = self.size.position(cell);
        if self.flips_rows {
            row = self.size.rows - 1 - row;
        }
        if self.flips_columns {
            column = self.size.columns - 1 - column;
        }
        if self.transposes {
            std::mem::swap(&mut row, &mut column);
        }
        self.size.index_at((row, column))
    }
}
