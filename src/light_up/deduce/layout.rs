//! The runs of a board, and what is beside each cell. A *run* is a longest line of white cells in a
//! row or a column.

use crate::light_up::{Board, Tile};

#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub first: u32,
    /// From the index of one cell to that of the next.
    pub stride: u32,
    pub len: u32,
    /// How many of its cells are open.
    pub open: u32,
    /// The exclusive or of the open cells: with one left, it is that cell.
    pub survivor: u32,
    pub has_bulb: bool,
}

impl Run {
    pub fn cells(self) -> impl Iterator<Item = usize> {
        (0..self.len).map(move |place| (self.first + place * self.stride) as usize)
    }

    pub fn add_open(&mut self, cell: u32) {
        self.open += 1;
        self.survivor ^= cell;
    }

    pub fn remove_open(&mut self, cell: u32) {
        self.open -= 1;
        self.survivor ^= cell;
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Square {
    /// The row run and the column run of a white cell.
    pub runs: [u32; 2],
    /// The first `count` are the clues beside a white cell, or the white sides of a clue. A clue
    /// fills the rest with itself, which counts as empty, so that all four can always be read.
    pub beside: [u32; 4],
    pub count: u8,
    /// Of a clue.
    pub number: u8,
}

impl Square {
    fn add_beside(&mut self, cell: usize) {
        self.beside[usize::from(self.count)] = cell as u32;
        self.count += 1;
    }
}

pub(super) struct Layout {
    /// One for each cell.
    pub squares: Vec<Square>,
    pub runs: Vec<Run>,
}

impl Layout {
    /// With every white cell open.
    pub fn of(board: &Board) -> Self {
        let size = board.size;
        let mut layout = Self {
            squares: vec![Square::default(); size.area()],
            runs: Vec::new(),
        };
        for (row, tiles) in board.tiles.chunks_exact(size.columns).enumerate() {
            for (column, &tile) in tiles.iter().enumerate() {
                if tile == Tile::White {
                    layout.add_white(board, row, column);
                }
            }
        }
        for (clue, number) in board.clues() {
            layout.add_clue(board, clue, number);
        }
        layout
    }

    fn add_white(&mut self, board: &Board, row: usize, column: usize) {
        let cell = board.size.index_at((row, column));
        let strides = [1, board.size.columns];
        let is_at_edge = [column == 0, row == 0];
        for (axis, stride) in strides.into_iter().enumerate() {
            let index = if is_at_edge[axis] || !board.is_white(cell - stride) {
                self.runs.push(Run {
                    first: cell as u32,
                    stride: stride as u32,
                    ..Run::default()
                });
                self.runs.len() as u32 - 1
            } else {
                self.squares[cell - stride].runs[axis]
            };
            self.squares[cell].runs[axis] = index;
            let run = &mut self.runs[index as usize];
            run.len += 1;
            run.add_open(cell as u32);
        }
    }

    fn add_clue(&mut self, board: &Board, clue: usize, number: u8) {
        self.squares[clue].number = number;
        self.squares[clue].beside = [clue as u32; 4];
        for side in board.size.neighbours(clue) {
            if board.is_white(side) {
                self.squares[clue].add_beside(side);
                self.squares[side].add_beside(clue);
            }
        }
    }
}
