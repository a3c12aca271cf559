//! The rows and columns of a grid that a picture shows.

use std::ops::Range;

use itertools::iproduct;

use crate::base::grid::Size;

#[derive(Clone, Debug)]
pub(super) struct Window {
    pub size: Size,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    /// Whether the rows and columns are numbered.
    pub is_labelled: bool,
}

impl Window {
    pub fn whole(size: Size) -> Self {
        Self {
            size,
            rows: 0..size.rows,
            columns: 0..size.columns,
            is_labelled: false,
        }
    }

    /// Shrinks to the cells, and a margin round them.
    pub fn fit(&mut self, cells: &[usize], margin: usize) {
        let (rows, columns): (Vec<_>, Vec<_>) =
            cells.iter().map(|&cell| self.size.position(cell)).unzip();
        for (range, places) in [(&mut self.rows, rows), (&mut self.columns, columns)] {
            if let Some((first, last)) = places.iter().min().zip(places.iter().max()) {
                *range = first.saturating_sub(margin)..range.end.min(last + margin + 1);
            }
        }
    }

    /// The place of a cell among [`Window::cells`], if it is shown.
    pub fn place(&self, cell: usize) -> Option<usize> {
        let (row, column) = self.size.position(cell);
        let is_shown = self.rows.contains(&row) && self.columns.contains(&column);
        is_shown.then(|| (row - self.rows.start) * self.columns.len() + column - self.columns.start)
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> {
        iproduct!(self.rows.clone(), self.columns.clone()).map(|place| self.size.index_at(place))
    }
}
