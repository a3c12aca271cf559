//! A board in play.

use super::board::Board;
use crate::base::error::Error;
use crate::base::grid::Cell;

/// What a player has put on a board, each list in row-major order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    pub bulbs: Vec<usize>,
    /// Cells marked as holding no bulb.
    pub dots: Vec<usize>,
}

impl Marks {
    pub fn of_bulbs(bulbs: &[usize]) -> Self {
        Self { bulbs: bulbs.to_vec(), dots: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.bulbs.is_empty() && self.dots.is_empty()
    }
}

/// A board with a player's bulbs and dots. A dot marks a cell as holding no bulb.
///
/// The marks need not obey the rules. Parse one from any supported format with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) marks: Marks,
}

impl Position {
    /// A position from its bulbs and dots, in any order. A cell that a list repeats counts once.
    ///
    /// # Errors
    ///
    /// If a cell is outside the board, is a wall, or has both a bulb and a dot.
    pub fn new(
        board: Board,
        bulbs: impl IntoIterator<Item = Cell>,
        dots: impl IntoIterator<Item = Cell>,
    ) -> Result<Self, Error> {
        let marks = Marks { bulbs: white_indexes(&board, "bulb", bulbs)?, dots: white_indexes(&board, "dot", dots)? };
        if let Some(&both) = marks.bulbs.iter().find(|bulb| marks.dots.binary_search(bulb).is_ok()) {
            return Err(Error::input(format!("{} has both a bulb and a dot", board.size.cell(both))));
        }
        Ok(Self { board, marks })
    }

    /// The board without the marks.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cells that hold a bulb, row by row.
    pub fn bulbs(&self) -> Vec<Cell> {
        self.board.size.cells(&self.marks.bulbs)
    }

    /// The cells that hold a dot, row by row.
    pub fn dots(&self) -> Vec<Cell> {
        self.board.size.cells(&self.marks.dots)
    }
}

/// The position before the first move.
impl From<Board> for Position {
    fn from(board: Board) -> Self {
        Self { board, marks: Marks::default() }
    }
}

fn white_indexes(board: &Board, mark: &str, cells: impl IntoIterator<Item = Cell>) -> Result<Vec<usize>, Error> {
    let index = |cell| match board.size.index(cell) {
        Some(index) if board.is_white(index) => Ok(index),
        Some(_) => Err(Error::input(format!("the {mark} at {cell} is on a wall"))),
        None => Err(Error::input(format!("the {mark} at {cell} is outside the {} board", board.size))),
    };
    let mut indexes = cells.into_iter().map(index).collect::<Result<Vec<_>, _>>()?;
    indexes.sort_unstable();
    indexes.dedup();
    Ok(indexes)
}
