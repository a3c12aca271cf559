//! Boards written as rows of one-character cells: what the text, janko and pzprv3 formats share.

pub(crate) use super::legend::Symbol;
use super::legend::{Legend, cells};
use crate::base::error::Error;
use crate::base::text::{counted, quoted};
use crate::formats::entry::{Doubts, Entry};
use crate::formats::format::Format;
use crate::formats::input::line::{FIELD_ENDS, Line, is_separator};
use crate::light_up::{Board, Marks, Tile};

/// A board that is being read row by row.
#[derive(Default)]
pub(in crate::formats) struct Sheet {
    pub rows: usize,
    pub columns: usize,
    tiles: Vec<Tile>,
    marks: Marks,
    /// The empty spreadsheet cells that the first row starts with.
    margin: usize,
    /// The first cell with the letter `O`, and all with an `x` or `X`.
    letter_o: Option<usize>,
    crosses: Vec<usize>,
}

impl Sheet {
    /// A sheet whose rows must have this many cells.
    pub fn with_columns(columns: usize) -> Self {
        Self {
            columns,
            ..Self::default()
        }
    }

    pub fn add_row(&mut self, line: &Line, legend: &Legend) -> Result<(), Error> {
        let row = self.rows + 1;
        let columns = cells(line).count();
        if columns > Board::MAX_SIDE || row > Board::MAX_SIDE {
            return Err(line.error(format!(
                "the grid is past the limit of {} cells a side",
                Board::MAX_SIDE
            )));
        }
        for (column, c) in (1..).zip(cells(line)) {
            let symbol = legend.read(c).ok_or_else(|| {
                let (c, known) = (quoted(&c.to_string()), legend.describe());
                line.error(format!(
                    "{c} in row {row}, column {column} is not a cell; the cells are {known}"
                ))
            })?;
            match (c, symbol) {
                ('O', _) => _ = self.letter_o.get_or_insert(self.tiles.len()),
                ('x' | 'X', Symbol::Tile(_)) => self.crosses.push(self.tiles.len()),
                _ => {}
            }
            match symbol {
                Symbol::Bulb => self.marks.bulbs.push(self.tiles.len()),
                Symbol::Dot => self.marks.dots.push(self.tiles.len()),
                Symbol::Tile(_) => {}
            }
            self.tiles.push(if let Symbol::Tile(tile) = symbol {
                tile
            } else {
                Tile::White
            });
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
        let words = || {
            line.bare()
                .split(is_separator)
                .filter(|word| !word.is_empty())
        };
        if let Some(word) = words()
            .find(|word| word.chars().nth(1).is_some())
            .filter(|_| words().nth(1).is_some())
        {
            return Err(line.error(format!(
                "{} in row {row} is not one cell; separate all cells or none",
                quoted(word)
            )));
        }
        let is_empty = |field: &&str| field.chars().all(is_separator);
        let fields = || line.text.split(FIELD_ENDS);
        let margin = fields().take_while(is_empty).count();
        if row == 1 {
            self.margin = margin;
        }
        let is_shifted = margin != self.margin
            && (fields().nth(margin + 1).is_some() || cells(line).nth(1).is_none());
        if is_shifted || fields().skip(margin).any(|field| is_empty(&field)) {
            return Err(line.error(format!(
                "row {row} has an empty cell; give white cells a character too"
            )));
        }
        Ok(())
    }

    /// Whether any white cell is written as one, and not as a bulb or a dot.
    pub fn has_plain_white(&self) -> bool {
        self.tiles
            .iter()
            .filter(|&&tile| tile == Tile::White)
            .count()
            > self.marks.bulbs.len() + self.marks.dots.len()
    }

    /// Puts another sheet of the same width below this one.
    pub fn append(&mut self, below: Self) {
        let offset = self.tiles.len();
        self.marks
            .bulbs
            .extend(below.marks.bulbs.iter().map(|cell| cell + offset));
        self.marks
            .dots
            .extend(below.marks.dots.iter().map(|cell| cell + offset));
        self.crosses
            .extend(below.crosses.iter().map(|cell| cell + offset));
        self.letter_o = self.letter_o.or(below.letter_o.map(|cell| cell + offset));
        self.tiles.extend(below.tiles);
        self.rows += below.rows;
    }

    pub fn finish(self, format: Format, line: usize) -> Result<Entry, Error> {
        let letter_zero = self
            .letter_o
            .filter(|_| !self.tiles.contains(&Tile::Clue(0)));
        let doubts = Doubts {
            letter_zero,
            crosses: self.crosses,
            ..Doubts::default()
        };
        let board =
            Board::new(self.rows, self.columns, self.tiles).map_err(|error| error.or_line(line))?;
        Ok(Entry {
            marks: self.marks,
            doubts,
            ..Entry::new(board.into(), format, line)
        })
    }
}
