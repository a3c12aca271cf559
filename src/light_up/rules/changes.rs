//! Replays a change to a solution, on just the piece of the board that it can affect.
//!
//! A rule that the change breaks has a changed cell, and the piece holds each such rule whole. So
//! the old bulbs keep it there and the new ones do not. What the old bulbs break too comes from
//! cutting the piece out.

use itertools::{Itertools, iproduct};

use super::{Referee, Violation};
use crate::base::grid::Size;
use crate::light_up::Board;

impl Referee {
    /// Says where a solution stops being one if each of the `changes` gains or loses its bulb.
    pub fn verify_changes(
        &mut self,
        board: &Board,
        has_bulb: &[bool],
        changes: &[usize],
    ) -> Result<(), String> {
        let seen = changes
            .iter()
            .flat_map(|&cell| sight(board, cell))
            .sorted_unstable()
            .dedup();
        let beside_clues = changes.iter().flat_map(|&cell| board.size.around(cell, 2));
        let needed = seen
            .flat_map(|cell| sight(board, cell))
            .chain(beside_clues)
            .map(|cell| board.size.position(cell));
        let (top, left, bottom, right) =
            needed.fold((usize::MAX, usize::MAX, 0, 0), |ends, (row, column)| {
                (
                    ends.0.min(row),
                    ends.1.min(column),
                    ends.2.max(row + 1),
                    ends.3.max(column + 1),
                )
            });
        let cells = iproduct!(top..bottom, left..right)
            .map(|place| board.size.index_at(place))
            .collect_vec();
        let tiles = cells.iter().map(|&cell| board.tiles[cell]).collect();
        let piece = Board {
            size: Size::new(bottom - top, right - left),
            tiles,
        };
        let old = cells.iter().map(|&cell| has_bulb[cell]).collect_vec();
        let mut new = old.clone();
        changes
            .iter()
            .filter_map(|cell| cells.binary_search(cell).ok())
            .for_each(|place| new[place] ^= true);
        let [old, new] = [old, new].map(|bulbs| {
            let broken = self.violations(
                &piece,
                &bulbs.iter().positions(|&has_bulb| has_bulb).collect_vec(),
            );
            broken
                .iter()
                .flat_map(Violation::cells)
                .sorted_unstable()
                .collect_vec()
        });
        match new.iter().find(|place| old.binary_search(place).is_err()) {
            Some(&place) => Err(format!(
                "it breaks a rule at {}",
                board.size.cell(cells[place])
            )),
            None => Ok(()),
        }
    }
}

/// A cell, and the white ones that it sees.
pub(crate) fn sight(board: &Board, cell: usize) -> impl Iterator<Item = usize> {
    let ((row, column), Size { rows, columns }) = (board.size.position(cell), board.size);
    let step = columns as isize;
    let ways = [
        (1, columns - 1 - column),
        (-1, column),
        (step, rows - 1 - row),
        (-step, row),
    ];
    let beams = ways.into_iter().flat_map(move |(step, room)| {
        let cells =
            (1..=room as isize).map(move |distance| cell.wrapping_add_signed(distance * step));
        cells.take_while(|&seen| board.is_white(seen))
    });
    beams.chain([cell])
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::IteratorRandom;

    use super::*;
    use crate::base::random::seeded;
    use crate::light_up::families::{light_greedily, number_walls, planted, shuffled_whites};

    #[test]
    fn a_piece_gives_the_verdict_of_the_whole_board() {
        let (mut referee, mut kept) = (Referee::default(), 0);
        for seed in 0..200 {
            let rng = &mut seeded(95, seed);
            let mut board = planted(rng, Size::new(18, 20), 0.35, 0.0);
            let has_bulb = light_greedily(&board, shuffled_whites(rng, &board));
            number_walls(&mut board, &has_bulb, |_| rng.random_ratio(1, 5));
            for bulb in board.whites().filter(|&cell| has_bulb[cell]) {
                let others = sight(&board, bulb)
                    .filter(|&cell| cell != bulb)
                    .sample(rng, 1 + seed as usize % 5 / 4);
                let changes = [&[bulb], &others[..]].concat();
                let bulbs = board
                    .whites()
                    .filter(|cell| has_bulb[*cell] != changes.contains(cell))
                    .collect_vec();
                let is_solution = referee.verify(&board, &bulbs).is_ok();
                assert_eq!(
                    referee.verify_changes(&board, &has_bulb, &changes).is_ok(),
                    is_solution,
                    "{board:?}"
                );
                kept += usize::from(is_solution);
            }
        }
        assert!(kept > 500, "{kept}");
    }
}
