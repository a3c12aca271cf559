//! Finds what lies on the sides of a clue, with no test for the edge of the board.

use super::plane::Place;
use crate::base::grid::Size;

/// A value for each place of a board, inside a border: a row above, a row below, and one column
/// that lies both after each row and before the next.
#[derive(Default)]
pub(crate) struct SideMap<T> {
    values: Vec<T>,
    width: usize,
}

impl<T: Copy> SideMap<T> {
    /// Gives the value `blank` to every place, and to the border.
    #[inline]
    pub fn reset(&mut self, size: Size, blank: T) {
        self.width = size.columns + 1;
        self.values.clear();
        self.values.resize((size.rows + 2) * self.width, blank);
    }

    #[inline(always)]
    pub fn set(&mut self, place: Place, value: T) {
        let at = self.index_of(place);
        self.values[at] = value;
    }

    /// Up, left, right and down.
    #[inline(always)]
    pub fn sides_of(&self, place: Place) -> [T; 4] {
        let at = self.index_of(place);
        [
            self.values[at - self.width],
            self.values[at - 1],
            self.values[at + 1],
            self.values[at + self.width],
        ]
    }

    #[inline(always)]
    fn index_of(&self, (row, column): Place) -> usize {
        (row + 1) * self.width + column
    }
}
