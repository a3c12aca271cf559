//! Boards that are given as a list of cells in any order. The others are white.

use std::collections::BTreeMap;

use super::legend::Symbol;
use crate::base::error::Error;
use crate::base::grid::Size;
use crate::formats::entry::Entry;
use crate::formats::format::Format;
use crate::light_up::{Board, Tile};

pub(in crate::formats) struct Scatter {
    size: Size,
    cells: BTreeMap<usize, Symbol>,
}

impl Scatter {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            cells: BTreeMap::new(),
        }
    }

    /// The row and column count from 0 at the top left.
    pub fn put(&mut self, (row, column): (i64, i64), symbol: Symbol) -> Result<(), Error> {
        if !(0..self.size.rows as i64).contains(&row)
            || !(0..self.size.columns as i64).contains(&column)
        {
            let Size { rows, columns } = self.size;
            return Err(Error::input(format!(
                "this cell is outside the board of {rows} rows and {columns} columns"
            )));
        }
        let cell = self.size.index_at((row as usize, column as usize));
        match self.cells.insert(cell, symbol) {
            Some(earlier) if earlier != symbol => Err(Error::input(format!(
                "{} was already given another value",
                self.size.cell(cell)
            ))),
            _ => Ok(()),
        }
    }

    pub fn finish(self, format: Format, line: usize) -> Entry {
        let (mut tiles, mut marks) = (vec![Tile::White; self.size.area()], Vec::new());
        for (cell, symbol) in self.cells {
            match symbol {
                Symbol::Tile(tile) => tiles[cell] = tile,
                mark => marks.push((cell, mark == Symbol::Bulb)),
            }
        }
        Entry {
            marks: marks.into_iter().collect(),
            ..Entry::new(
                Board {
                    size: self.size,
                    tiles,
                }
                .into(),
                format,
                line,
            )
        }
    }
}
