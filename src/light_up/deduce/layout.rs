//! The runs of a board, and what is beside each cell.

use crate::light_up::{Board, Tile};

#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub first: u32,
    pub step: u32,
    pub len: u32,
    pub open: u32,
    /// The exclusive or of the open cells: with one left, it is that cell.
    pub survivor: u32,
    pub has_bulb: bool,
}

impl Run {
    pub fn cells(self) -> impl Iterator<Item = usize> {
        (0..self.len).map(move |place| (self.first + place * self.step) as usize)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Square {
    /// The row run and the column run of a white cell.
    pub runs: [u32; 2],
    /// The first `count` are the clues beside a white cell, or the white sides of a clue. A clue
    /// fills the rest itself.
    pub beside: [u32; 4],
    pub count: u8,
    pub number: u8,
}

/// With every white cell open.
pub(super) fn lay_out(board: &Board) -> (Vec<Square>, Vec<Run>) {
    let (size, mut runs) = (board.size, Vec::<Run>::new());
    let mut squares = vec![Square::default(); size.area()];
    for (row, tiles) in board.tiles.chunks_exact(size.columns).enumerate() {
        for (column, _) in tiles
            .iter()
            .enumerate()
            .filter(|&(_, &tile)| tile == Tile::White)
        {
            let cell = size.index_at((row, column));
            for (axis, (step, has_room)) in [(1, column > 0), (size.columns, row > 0)]
                .into_iter()
                .enumerate()
            {
                squares[cell].runs[axis] = if has_room && board.is_white(cell - step) {
                    squares[cell - step].runs[axis]
                } else {
                    runs.push(Run {
                        first: cell as u32,
                        step: step as u32,
                        ..Run::default()
                    });
                    runs.len() as u32 - 1
                };
                let run = &mut runs[squares[cell].runs[axis] as usize];
                (run.len, run.open, run.survivor) =
                    (run.len + 1, run.open + 1, run.survivor ^ cell as u32);
            }
        }
    }
    for (clue, number) in board.clues() {
        (squares[clue].number, squares[clue].beside) = (number, [clue as u32; 4]);
        for side in size.neighbours(clue).filter(|&side| board.is_white(side)) {
            for (square, other) in [(clue, side), (side, clue)] {
                let Square { beside, count, .. } = &mut squares[square];
                beside[usize::from(*count)] = other as u32;
                *count += 1;
            }
        }
    }
    (squares, runs)
}
