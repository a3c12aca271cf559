//! Boards written as rows of one-character cells: what the text, janko and pzprv3 formats share.

use super::lines::{FIELD_ENDS, Line, is_separator};
use super::{Entry, Format};
use crate::base::error::{Error, counted, quoted};
use crate::light_up::{Board, Marks, Tile};

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Tile(Tile),
    Bulb,
    Dot,
}

/// A format's characters besides the digits. The first of each string is the one that is written.
pub(super) struct Legend {
    pub white: &'static str,
    pub wall: &'static str,
    pub bulb: &'static str,
    pub dot: &'static str,
}

impl Legend {
    fn read(&self, c: char) -> Option<Symbol> {
        let kinds = [
            (self.white, Symbol::Tile(Tile::White)),
            (self.wall, Symbol::Tile(Tile::Wall)),
            (self.bulb, Symbol::Bulb),
            (self.dot, Symbol::Dot),
        ];
        let clue = || u8::try_from(c).ok().and_then(Tile::clue).map(Symbol::Tile);
        kinds.iter().find(|(known, _)| known.chars().any(|known| known == c)).map(|&(_, symbol)| symbol).or_else(clue)
    }

    pub fn is_cell(&self, c: char) -> bool {
        self.read(c).is_some()
    }

    /// Whether the line has nothing but this format's cells.
    pub fn covers(&self, line: &Line) -> bool {
        cells(line).all(|c| self.is_cell(c))
    }

    fn describe(&self) -> String {
        let kinds =
            [(self.white, "white"), (self.wall, "wall"), ("0-4", "clue"), (self.bulb, "bulb"), (self.dot, "dot")];
        let named = kinds.iter().filter(|(known, _)| !known.is_empty());
        let shown = |known: &'static str| if known == "0-4" { known } else { &known[..1] };
        named.map(|&(known, name)| format!("`{}` {name}", shown(known))).collect::<Vec<_>>().join(", ")
    }

    /// Writes the rows, with `between` between cells and `end` after each row.
    pub fn write(&self, out: &mut Vec<u8>, board: &Board, [bulbs, dots]: [&[usize]; 2], between: &str, end: &str) {
        let (white, wall) = (self.white.as_bytes()[0], self.wall.as_bytes()[0]);
        let pitch = 1 + between.len();
        let row_len = board.size.columns * pitch - between.len() + end.len();
        let start = out.len();
        for row in board.tiles.chunks(board.size.columns) {
            for &tile in row {
                out.push(match tile {
                    Tile::White => white,
                    Tile::Wall => wall,
                    clue => clue.symbol(),
                });
                out.extend(between.bytes());
            }
            out.truncate(out.len() - between.len());
            out.extend(end.bytes());
        }
        for (cells, known) in [(bulbs, self.bulb), (dots, self.dot)] {
            for (&cell, symbol) in cells.iter().zip(known.bytes().take(1).cycle()) {
                let (row, column) = board.size.position(cell);
                out[start + row * row_len + column * pitch] = symbol;
            }
        }
    }
}

/// The cells of a row, up to one more than a board can have.
pub(super) fn cells(line: &Line) -> impl Iterator<Item = char> {
    line.text.chars().filter(|&c| !is_separator(c)).take(Board::MAX_SIDE + 1)
}

/// A board that is being read row by row.
#[derive(Default)]
pub(super) struct Sheet {
    pub rows: usize,
    pub columns: usize,
    tiles: Vec<Tile>,
    marks: Marks,
    /// The empty spreadsheet cells that the first row starts with.
    margin: usize,
}

impl Sheet {
    /// A sheet whose rows must have this many cells.
    pub fn with_columns(columns: usize) -> Self {
        Self { columns, ..Self::default() }
    }

    pub fn add_row(&mut self, line: &Line, legend: &Legend) -> Result<(), Error> {
        let row = self.rows + 1;
        let columns = cells(line).count();
        if columns > Board::MAX_SIDE || row > Board::MAX_SIDE {
            return Err(line.error(format!("the grid is past the limit of {} cells a side", Board::MAX_SIDE)));
        }
        for (column, c) in (1..).zip(cells(line)) {
            let symbol = legend.read(c).ok_or_else(|| {
                let (c, known) = (quoted(&c.to_string()), legend.describe());
                line.error(format!("{c} in row {row}, column {column} is not a cell; the cells are {known}"))
            })?;
            match symbol {
                Symbol::Bulb => self.marks.bulbs.push(self.tiles.len()),
                Symbol::Dot => self.marks.dots.push(self.tiles.len()),
                Symbol::Tile(_) => {}
            }
            self.tiles.push(if let Symbol::Tile(tile) = symbol { tile } else { Tile::White });
        }
        self.check_spacing(line, row)?;
        if self.columns != 0 && columns != self.columns {
            return Err(line.error(format!(
                "row {row} has {}, but the grid is {} wide",
                counted(columns, "cell"),
                self.columns
            )));
        }
        (self.rows, self.columns) = (row, columns);
        Ok(())
    }

    /// Refuses a row in which dropping the separators would change its meaning.
    fn check_spacing(&mut self, line: &Line, row: usize) -> Result<(), Error> {
        let words = || line.bare().split(is_separator).filter(|word| !word.is_empty());
        if let Some(word) = words().find(|word| word.chars().nth(1).is_some()).filter(|_| words().nth(1).is_some()) {
            return Err(
                line.error(format!("{} in row {row} is not one cell; separate all cells or none", quoted(word)))
            );
        }
        let is_empty = |field: &&str| field.chars().all(is_separator);
        let fields = || line.text.split(FIELD_ENDS);
        let margin = fields().take_while(is_empty).count();
        if row == 1 {
            self.margin = margin;
        }
        let is_shifted = margin != self.margin && (fields().nth(margin + 1).is_some() || cells(line).nth(1).is_none());
        if is_shifted || fields().skip(margin).any(|field| is_empty(&field)) {
            return Err(line.error(format!("row {row} has an empty cell; give white cells a character too")));
        }
        Ok(())
    }

    /// Whether any white cell is written as one, and not as a bulb or a dot.
    pub fn has_plain_white(&self) -> bool {
        self.tiles.iter().filter(|&&tile| tile == Tile::White).count() > self.marks.bulbs.len() + self.marks.dots.len()
    }

    /// Puts another sheet of the same width below this one.
    pub fn append(&mut self, below: Self) {
        let offset = self.tiles.len();
        self.marks.bulbs.extend(below.marks.bulbs.iter().map(|cell| cell + offset));
        self.marks.dots.extend(below.marks.dots.iter().map(|cell| cell + offset));
        self.tiles.extend(below.tiles);
        self.rows += below.rows;
    }

    pub fn finish(self, format: Format, line: usize) -> Result<Entry, Error> {
        let board = Board::new(self.rows, self.columns, self.tiles).map_err(|error| error.or_line(line))?;
        Ok(Entry { marks: self.marks, ..Entry::new(board.into(), format, line) })
    }
}
