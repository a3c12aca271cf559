//! The garden in a frame of lakes, so that a step needs no test for the edge.

use crate::garden::Garden;

pub(crate) struct Field {
    /// One column of lakes is both the right edge of a row and the left edge of the next.
    pub width: usize,
    pub is_land: Vec<bool>,
    pub sites: Vec<usize>,
}

impl Field {
    pub fn new(garden: &Garden) -> Self {
        let columns = garden.size.columns;
        let width = columns + 1;
        let mut is_land = vec![false; width * (garden.size.rows + 2)];
        for (row, framed) in is_land[width..]
            .chunks_exact_mut(width)
            .take(garden.size.rows)
            .enumerate()
        {
            for (column, land) in framed[..columns].iter_mut().enumerate() {
                *land = garden.is_land(garden.size.index_at((row, column)));
            }
        }
        let sites = garden
            .sites
            .iter()
            .map(|site| site + width + site / columns)
            .collect();
        Self {
            width,
            is_land,
            sites,
        }
    }

    #[inline(always)]
    pub fn sides(&self, cell: usize) -> [usize; 4] {
        [cell - self.width, cell - 1, cell + 1, cell + self.width]
    }
}
