//! The garden in a frame of lakes, so that a move to a neighbour needs no test for the edge.
//!
//! Cells are numbered row by row, frame included. Sites are numbered from 0 in the same order, and
//! a set of sites is a word with a bit for each.

use crate::garden::Garden;

pub(crate) struct Field {
    /// One column of lakes is both the right edge of a row and the left edge of the next.
    width: usize,
    pub is_land: Vec<bool>,
    /// The cell of each site.
    pub sites: Vec<usize>,
    pub greens: usize,
    pub reds: usize,
}

impl Field {
    pub fn new(garden: &Garden) -> Self {
        let columns = garden.size.columns;
        let width = columns + 1;
        let mut is_land = vec![false; width * (garden.size.rows + 2)];
        for row in 0..garden.size.rows {
            let framed_row = &mut is_land[(row + 1) * width..][..columns];
            for (column, is_land) in framed_row.iter_mut().enumerate() {
                *is_land = garden.is_land(garden.size.index_at((row, column)));
            }
        }
        let sites = garden.sites.iter().map(|&cell| Self::framed(garden, cell));
        Self {
            width,
            is_land,
            sites: sites.collect(),
            greens: garden.greens,
            reds: garden.reds,
        }
    }

    /// The number that a garden's cell has in its field.
    pub fn framed(garden: &Garden, cell: usize) -> usize {
        let (row, column) = garden.size.position(cell);
        (row + 1) * (garden.size.columns + 1) + column
    }

    /// The number of cells, frame included.
    pub fn cells(&self) -> usize {
        self.is_land.len()
    }

    pub fn doses(&self) -> usize {
        self.greens + self.reds
    }

    pub fn all_sites(&self) -> u64 {
        u64::MAX >> (u64::BITS as usize - self.sites.len())
    }

    /// A value for each cell, by whether it is land.
    pub fn map<T: Copy>(&self, on_land: T, on_lake: T) -> impl Iterator<Item = T> {
        let value = move |&is_land: &bool| if is_land { on_land } else { on_lake };
        self.is_land.iter().map(value)
    }

    #[inline(always)]
    pub fn sides(&self, cell: usize) -> [usize; 4] {
        [cell - self.width, cell - 1, cell + 1, cell + self.width]
    }
}
