//! A Light Up board.

use crate::base::choice::parsed_by_name;
use crate::base::error::Error;
use crate::base::grid::{Cell, Size};

/// What a cell of a board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// A cell that must be lit and may hold a bulb.
    White,
    /// A wall without a number.
    Wall,
    /// A wall with exactly this many bulbs, 0 to 4, on its four sides.
    Clue(u8),
}

impl Tile {
    /// The tile's character in a text grid.
    pub(crate) fn symbol(self) -> u8 {
        match self {
            Self::White => b'.',
            Self::Wall => b'#',
            Self::Clue(bulbs) => b'0' + bulbs,
        }
    }

    /// The clue that a character from `0` to `4` stands for.
    pub(crate) fn clue(symbol: u8) -> Option<Self> {
        matches!(symbol, b'0'..=b'4').then(|| Self::Clue(symbol - b'0'))
    }
}

/// Which solution of a board is wanted.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::IntoStaticStr,
    serde::Serialize,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Objective {
    /// Any solution
    #[default]
    Any,
    /// A solution with the fewest bulbs
    Fewest,
    /// A solution with the most bulbs
    Most,
}

parsed_by_name!(Objective);

/// A Light Up board. Parse one from any supported format with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) size: Size,
    pub(crate) tiles: Vec<Tile>,
}

impl Board {
    pub(crate) const MAX_SIDE: usize = 2000;

    /// A board from its tiles, row by row.
    ///
    /// # Errors
    ///
    /// If a side is not 1 to 2000, the number of tiles does not match, or a clue is above 4.
    pub fn new(rows: usize, columns: usize, tiles: Vec<Tile>) -> Result<Self, Error> {
        let size = Self::checked_size(rows, columns)?;
        if tiles.len() != size.area() {
            return Err(Error::input(format!(
                "a {size} board has {} cells, not {}",
                size.area(),
                tiles.len()
            )));
        }
        let is_too_high = |tile: &Tile| matches!(tile, Tile::Clue(5..));
        if let Some(index) = tiles.iter().position(is_too_high) {
            let cell = size.cell(index);
            return Err(Error::input(format!("the clue at {cell} is above 4")));
        }
        Ok(Self { size, tiles })
    }

    /// A board without cells, for a parser to fill.
    pub(crate) fn unfilled() -> Self {
        Self {
            size: Size::default(),
            tiles: Vec::new(),
        }
    }

    pub(crate) fn checked_size(rows: usize, columns: usize) -> Result<Size, Error> {
        let size = Size::new(rows, columns);
        if size.fits(Self::MAX_SIDE) {
            return Ok(size);
        }
        Err(Error::input(format!(
            "a board of {rows} rows and {columns} columns is outside the limit \
             of 1 to {} cells a side",
            Self::MAX_SIDE
        )))
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.size.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.size.columns
    }

    /// The tile at `cell`, or `None` outside the board.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.size.index(cell).map(|index| self.tiles[index])
    }

    /// The white cells, row by row.
    pub fn white_cells(&self) -> impl Iterator<Item = Cell> {
        self.whites().map(|index| self.size.cell(index))
    }

    pub(crate) fn is_white(&self, index: usize) -> bool {
        self.tiles[index] == Tile::White
    }

    pub(crate) fn whites(&self) -> impl Iterator<Item = usize> {
        (0..self.tiles.len()).filter(|&index| self.is_white(index))
    }

    /// The bulbs that a formula's decisions stand for: one for each white cell.
    pub(crate) fn bulbs(&self, decisions: &[bool]) -> Vec<usize> {
        self.whites()
            .zip(decisions)
            .filter(|&(_, &has_bulb)| has_bulb)
            .map(|(cell, _)| cell)
            .collect()
    }

    /// Each numbered wall with its number.
    pub(crate) fn clues(&self) -> impl Iterator<Item = (usize, u8)> {
        self.tiles
            .iter()
            .enumerate()
            .filter_map(|(index, tile)| match tile {
                Tile::Clue(bulbs) => Some((index, *bulbs)),
                _ => None,
            })
    }

    /// The same puzzle as a square, with walls added below or to the right.
    pub(crate) fn squared(&self) -> Self {
        let side = self.size.rows.max(self.size.columns);
        let mut tiles = vec![Tile::Wall; side * side];
        let rows = self.tiles.chunks(self.size.columns);
        for (padded, row) in tiles.chunks_mut(side).zip(rows) {
            padded[..row.len()].copy_from_slice(row);
        }
        Self {
            size: Size::new(side, side),
            tiles,
        }
    }
}
