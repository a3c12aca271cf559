//! A board in play.

use super::board::Board;
use super::lighting::Lighting;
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
    pub const NONE: &Self = &Self {
        bulbs: Vec::new(),
        dots: Vec::new(),
    };

    /// Each marked cell, and whether it is marked with a bulb.
    pub fn iter(&self) -> impl Iterator<Item = (usize, bool)> + '_ {
        itertools::merge(
            self.bulbs.iter().map(|&bulb| (bulb, true)),
            self.dots.iter().map(|&dot| (dot, false)),
        )
    }

    /// Says which mark a solution does not keep.
    pub fn verify(&self, board: &Board, bulbs: &[usize]) -> Result<(), String> {
        if self.is_empty() {
            return Ok(());
        }
        let bulbs: rustc_hash::FxHashSet<_> = bulbs.iter().collect();
        let broken = self
            .iter()
            .find(|(cell, has_bulb)| bulbs.contains(cell) != *has_bulb);
        match broken.map(|(cell, _)| board.size.cell(cell)) {
            Some(cell) => Err(format!("it does not keep the mark at {cell}")),
            None => Ok(()),
        }
    }

    pub fn of_bulbs(bulbs: &[usize]) -> Self {
        Self {
            bulbs: bulbs.to_vec(),
            dots: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.bulbs.is_empty() && self.dots.is_empty()
    }
}

/// The inverse of [`Marks::iter`].
impl FromIterator<(usize, bool)> for Marks {
    fn from_iter<I: IntoIterator<Item = (usize, bool)>>(marks: I) -> Self {
        let mut all = Self::default();
        for (cell, is_bulb) in marks {
            if is_bulb {
                all.bulbs.push(cell);
            } else {
                all.dots.push(cell);
            }
        }
        all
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
        let marks = Marks {
            bulbs: white_indexes(&board, "bulb", bulbs)?,
            dots: white_indexes(&board, "dot", dots)?,
        };
        let has_dot = |cell: &&usize| marks.dots.binary_search(cell).is_ok();
        if let Some(&both) = marks.bulbs.iter().find(has_dot) {
            let cell = board.size.cell(both);
            return Err(Error::input(format!("{cell} has both a bulb and a dot")));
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

    /// Replays the bulbs by the rules. It searches nothing, and so gives nothing away.
    pub fn lighting(&self) -> Lighting {
        Lighting::of(&self.board, &self.marks.bulbs, &self.marks.dots)
    }
}

/// The position before the first move.
impl From<Board> for Position {
    fn from(board: Board) -> Self {
        Self {
            board,
            marks: Marks::default(),
        }
    }
}

fn white_indexes(
    board: &Board,
    mark: &str,
    cells: impl IntoIterator<Item = Cell>,
) -> Result<Vec<usize>, Error> {
    let index = |cell| match board.size.index(cell) {
        Some(index) if board.is_white(index) => Ok(index),
        Some(_) => Err(Error::input(format!("the {mark} at {cell} is on a wall"))),
        None => Err(Error::input(format!(
            "the {mark} at {cell} is outside the {} board",
            board.size
        ))),
    };
    let mut indexes = cells
        .into_iter()
        .map(index)
        .collect::<Result<Vec<_>, _>>()?;
    indexes.sort_unstable();
    indexes.dedup();
    Ok(indexes)
}

/// What an engine solves: a board, and the marks that its solutions must keep.
#[derive(Clone, Copy)]
pub(crate) struct Instance<'a> {
    pub board: &'a Board,
    pub marks: &'a Marks,
}

impl<'a> From<&'a Board> for Instance<'a> {
    fn from(board: &'a Board) -> Self {
        Self {
            board,
            marks: Marks::NONE,
        }
    }
}

impl<'a> From<&'a Position> for Instance<'a> {
    fn from(Position { board, marks }: &'a Position) -> Self {
        Self { board, marks }
    }
}
