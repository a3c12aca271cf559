//! The few cells on which a bulb can break a rule at once, which saves supposing one on each.

use super::layout::Square;
use super::play::{Mark, Play};

impl Play<'_> {
    /// Adds every cell on which a bulb may break a rule at once, if no basic rule applies. It would
    /// have to see the two open cells that a clue or a dark cell cannot spare both of, and so lie
    /// on the corner opposite.
    pub(super) fn find_corners(
        &self,
        cells: impl Iterator<Item = usize>,
        corners: &mut Vec<usize>,
    ) {
        for cell in cells {
            let Square {
                runs,
                beside,
                number,
                ..
            } = self.squares[cell];
            if self.board.is_white(cell) {
                let [row, column] = runs.map(|run| self.runs[run as usize]);
                if (row.open == 1) & (column.open == 1) & !row.has_bulb & !column.has_bulb {
                    corners.push((row.survivor + column.survivor) as usize - cell);
                }
            } else if beside
                .iter()
                .filter(|&&side| self.marks[side as usize] != Mark::Empty)
                .count()
                == usize::from(number) + 1
            {
                let open = self.beside(cell).filter(|&side| self.is_open(side));
                open.clone().for_each(|one| {
                    corners.extend(
                        open.clone()
                            .filter(|&other| one < other)
                            .map(|other| one + other - cell),
                    )
                });
            }
        }
    }

    /// Those of the cells that [`Play::find_corners`] finds, in their order.
    pub(super) fn corners_among(&self, cells: &[usize]) -> Vec<usize> {
        let mut corners = Vec::new();
        self.find_corners(
            (0..self.marks.len()).filter(|&cell| !self.is_open(cell) && self.is_unsettled(cell)),
            &mut corners,
        );
        corners.sort_unstable();
        cells
            .iter()
            .copied()
            .filter(|cell| corners.binary_search(cell).is_ok())
            .collect()
    }

    /// The clues and dark cells whose rule is not yet met.
    pub(super) fn is_unsettled(&self, cell: usize) -> bool {
        let Square {
            runs,
            beside,
            count,
            ..
        } = &self.squares[cell];
        match self.board.is_white(cell) {
            true => runs.iter().all(|&run| !self.runs[run as usize].has_bulb),
            false => *count > 0 && beside.iter().any(|&side| self.is_open(side as usize)),
        }
    }
}
