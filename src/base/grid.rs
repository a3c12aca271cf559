//! Coordinates on a rectangular grid.
//!
//! Inside the crate a cell is its row-major index. [`Cell`] is the form that users see.

use std::fmt;

use serde::{Serialize, Serializer};

/// A position on a grid. Rows and columns count from 1, and it displays as `r2c5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(type = "readonly [row: number, column: number]")
)]
pub struct Cell {
    row: usize,
    column: usize,
}

impl Cell {
    /// The cell in the given row and column, both counted from 1.
    pub fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The row, counted from 1 at the top.
    pub fn row(self) -> usize {
        self.row
    }

    /// The column, counted from 1 at the left.
    pub fn column(self) -> usize {
        self.column
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row, self.column)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row, self.column].serialize(serializer)
    }
}

/// The shape of a grid. It displays as `ROWSxCOLUMNS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub columns: usize,
}

impl Size {
    /// A grid of so many rows and columns.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns }
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.rows * self.columns
    }

    /// Whether both sides are between 1 and `max_side`.
    pub(crate) fn fits(self, max_side: usize) -> bool {
        (1..=max_side).contains(&self.rows) && (1..=max_side).contains(&self.columns)
    }

    /// The row and column of an index, counted from 0.
    pub(crate) fn position(self, index: usize) -> (usize, usize) {
        (index / self.columns, index % self.columns)
    }

    /// The inverse of [`Self::position`].
    #[inline(always)]
    pub(crate) fn index_at(self, (row, column): (usize, usize)) -> usize {
        row * self.columns + column
    }

    pub(crate) fn cell(self, index: usize) -> Cell {
        let (row, column) = self.position(index);
        Cell::new(row + 1, column + 1)
    }

    pub(crate) fn cells(self, indexes: &[usize]) -> Vec<Cell> {
        indexes.iter().map(|&index| self.cell(index)).collect()
    }

    /// Those of the cells that are on the grid.
    pub(crate) fn indexes(self, cells: &[Cell]) -> Vec<usize> {
        cells.iter().filter_map(|&cell| self.index(cell)).collect()
    }

    pub(crate) fn index(self, cell: Cell) -> Option<usize> {
        let inside =
            (1..=self.rows).contains(&cell.row) && (1..=self.columns).contains(&cell.column);
        inside.then(|| self.index_at((cell.row - 1, cell.column - 1)))
    }

    /// The up to four cells that share a side with `index`.
    pub(crate) fn neighbours(self, index: usize) -> impl Iterator<Item = usize> {
        let (row, column) = self.position(index);
        [
            (row > 0).then(|| index - self.columns),
            (column > 0).then(|| index - 1),
            (column + 1 < self.columns).then_some(index + 1),
            (row + 1 < self.rows).then_some(index + self.columns),
        ]
        .into_iter()
        .flatten()
    }

    /// The cells at most `radius` rows and columns away from `index`, itself included.
    pub(crate) fn around(self, index: usize, radius: usize) -> impl Iterator<Item = usize> {
        let (row, column) = self.position(index);
        let span = move |centre: usize, len: usize| {
            centre.saturating_sub(radius)..len.min(centre + radius + 1)
        };
        span(row, self.rows)
            .flat_map(move |row| span(column, self.columns).map(move |c| self.index_at((row, c))))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
