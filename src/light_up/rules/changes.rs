//! Replays a change to a solution, on just the piece of the board that it can affect.
//!
//! A rule that the change breaks involves a changed cell, and the piece holds each such rule whole.
//! So on the piece the old bulbs keep that rule, and the new ones do not. A rule that the old bulbs
//! break there too is only broken by cutting the piece out, and is ignored.

use itertools::{Itertools, iproduct};

use super::{Referee, Violation};
use crate::base::grid::Size;
use crate::light_up::Board;

/// A clue beside a changed cell has its other sides within this distance of that cell.
const CLUE_REACH: usize = 2;

/// Says where a solution stops being one if each of the `changes` gains or loses its bulb.
pub(crate) fn verify_changes(
    referee: &mut Referee,
    board: &Board,
    has_bulb: &[bool],
    changes: &[usize],
) -> Result<(), String> {
    let piece = Piece::around(board, changes);
    let mut bulbs = piece.cells.iter().map(|&cell| has_bulb[cell]).collect_vec();
    let old_faults = piece.faults(referee, &bulbs);
    for change in changes {
        if let Ok(place) = piece.cells.binary_search(change) {
            bulbs[place] = !bulbs[place];
        }
    }
    for place in piece.faults(referee, &bulbs) {
        if old_faults.binary_search(&place).is_err() {
            let cell = board.size.cell(piece.cells[place]);
            return Err(format!("it breaks a rule at {cell}"));
        }
    }
    Ok(())
}

/// A rectangle of a board, as a board of its own.
struct Piece {
    board: Board,
    /// For each of its places, the cell of the whole board.
    cells: Vec<usize>,
}

impl Piece {
    /// The smallest that has every cell whose light may change, with all that such a cell sees, and
    /// every clue beside a change, with its sides.
    fn around(board: &Board, changes: &[usize]) -> Self {
        let relit = changes.iter().flat_map(|&cell| sight(board, cell));
        let relit = relit.sorted_unstable().dedup();
        let sources = relit.flat_map(|cell| sight(board, cell));
        let near = changes
            .iter()
            .flat_map(|&cell| board.size.around(cell, CLUE_REACH));

        let mut rows = Span::EMPTY;
        let mut columns = Span::EMPTY;
        sources.chain(near).for_each(|cell| {
            let (row, column) = board.size.position(cell);
            rows.include(row);
            columns.include(column);
        });
        let places = iproduct!(rows.start..rows.end, columns.start..columns.end);
        let cells = places.map(|place| board.size.index_at(place)).collect_vec();
        Self {
            board: Board {
                size: Size::new(rows.end - rows.start, columns.end - columns.start),
                tiles: cells.iter().map(|&cell| board.tiles[cell]).collect(),
            },
            cells,
        }
    }

    /// The places at which these bulbs break a rule, in rising order.
    fn faults(&self, referee: &mut Referee, has_bulb: &[bool]) -> Vec<usize> {
        let bulbs = has_bulb.iter().positions(|&is_bulb| is_bulb).collect_vec();
        let violations = referee.violations(&self.board, &bulbs);
        let places = violations.iter().flat_map(Violation::cells);
        places.sorted_unstable().collect()
    }
}

/// A range of rows or columns that grows.
struct Span {
    start: usize,
    end: usize,
}

impl Span {
    const EMPTY: Self = Self {
        start: usize::MAX,
        end: 0,
    };

    fn include(&mut self, line: usize) {
        self.start = self.start.min(line);
        self.end = self.end.max(line + 1);
    }
}

/// A cell, and the white ones that it sees.
pub(crate) fn sight(board: &Board, cell: usize) -> impl Iterator<Item = usize> {
    let Size { rows, columns } = board.size;
    let (row, column) = board.size.position(cell);
    let down = columns as isize;
    // Each direction's step, and the number of steps to the edge.
    let directions = [
        (1, columns - 1 - column),
        (-1, column),
        (down, rows - 1 - row),
        (-down, row),
    ];
    let beams = directions.into_iter().flat_map(move |(step, room)| {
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
        let mut referee = Referee::default();
        let mut kept = 0;
        for seed in 0..200 {
            let rng = &mut seeded(95, seed);
            let mut board = planted(rng, Size::new(18, 20), 0.35, 0.0);
            let has_bulb = light_greedily(&board, shuffled_whites(rng, &board));
            number_walls(&mut board, &has_bulb, |_| rng.random_ratio(1, 5));
            let new_bulbs = if seed % 5 == 4 { 2 } else { 1 };
            for bulb in board.whites().filter(|&cell| has_bulb[cell]) {
                let others = sight(&board, bulb)
                    .filter(|&cell| cell != bulb)
                    .sample(rng, new_bulbs);
                let changes = [&[bulb], &others[..]].concat();
                let bulbs = board
                    .whites()
                    .filter(|cell| has_bulb[*cell] != changes.contains(cell))
                    .collect_vec();
                let is_solution = referee.verify(&board, &bulbs).is_ok();
                assert_eq!(
                    verify_changes(&mut referee, &board, &has_bulb, &changes).is_ok(),
                    is_solution,
                    "{board:?}"
                );
                kept += usize::from(is_solution);
            }
        }
        assert!(kept > 500, "{kept}");
    }
}
