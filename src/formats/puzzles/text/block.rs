//! A text grid as it is being read, with what may have been misunderstood.

use crate::base::error::Error;
use crate::base::grid::Size;
use crate::formats::entry::Entry;
use crate::formats::format::Format;
use crate::formats::grid::legend::TEXT;
use crate::formats::grid::sheet::Sheet;
use crate::formats::input::line::{FIELD_ENDS, Line};
use crate::formats::remarks::comments;
use crate::formats::remarks::titles::Titles;

/// The rows between two blank lines.
#[derive(Default)]
pub(in crate::formats) struct Block {
    pub sheet: Sheet,
    pub line: usize,
    /// Whether its end is sure: from a size line, a box, or its being on one line.
    pub is_closed: bool,
    /// Whether it follows a grid of its own size in a series of three or more.
    pub is_in_series: bool,
    /// Which of [`ALIKE`] it has.
    symbols: String,
    pub has_blanks: bool,
    pub warnings: Vec<Error>,
}

/// Characters that other people's legends tell apart: `*` may be a lit cell, and `x` a dot.
const ALIKE: &str = "#xX*LoO";

impl Block {
    pub fn size(&self) -> Size {
        Size::new(self.sheet.rows, self.sheet.columns)
    }

    /// Adds the rows of a line.
    pub fn add(&mut self, line: &Line) -> Result<(), Error> {
        if line.has_slashes() {
            line.pieces().iter().try_for_each(|row| self.add_row(row))
        } else {
            self.add_row(line)
        }
    }

    fn add_row(&mut self, row: &Line) -> Result<(), Error> {
        for symbol in ALIKE.chars() {
            if !self.symbols.contains(symbol) && row.text.contains(symbol) {
                self.symbols.push(symbol);
            }
        }
        self.has_blanks |= row.text.contains("  ")
            || row.ends_in_empty_field()
            || row.text.starts_with(FIELD_ENDS);
        self.sheet
            .add_row(row, &TEXT)
            .map_err(|error| match row.text.contains('-') {
                true => row.error(format!(
                    "{}. If `-` is a white cell, use `--from janko`",
                    error.cause()
                )),
                false => error,
            })
    }

    /// Refuses the comments beside the grid that may be mistyped rows, and reports those that only
    /// look like cells.
    pub fn review(&mut self, titles: &mut Titles) -> Result<(), Error> {
        for comment in titles.doubtful.drain(..) {
            match (
                comments::could_be_row(&comment, self.sheet.columns),
                comments::starts_with_cells(&comment),
            ) {
                (true, true) if comment.number + 1 == self.line => {
                    Sheet::default().add_row(&comment, &TEXT)?
                }
                (false, false) => {}
                (true, _) if !self.is_closed => return Err(comments::ambiguous(&comment)),
                _ => self.warnings.push(comments::skipped(&comment)),
            }
        }
        Ok(())
    }

    pub fn finish(self, titles: &mut Titles) -> Result<Entry, Error> {
        if self.is_closed {
            titles.forget_rows_above(self.line);
        } else {
            titles.require_no_row(self.line, self.sheet.columns, &TEXT)?;
        }
        let cross = self
            .symbols
            .chars()
            .find(|symbol| matches!(symbol, 'x' | 'X'));
        let second_wall = cross.filter(|_| self.symbols.contains('#'));
        let bulbs: Vec<_> = self
            .symbols
            .chars()
            .filter(|&symbol| TEXT.bulb.contains(symbol))
            .collect();
        let doubt = match (second_wall, &bulbs[..]) {
            (Some(cross), _) => Some(format!(
                "beside `#`, `{cross}` could be a wall or a dot; write `#` for a wall and `+` for a dot"
            )),
            (None, [one, other, ..]) if !self.sheet.has_plain_white() => Some(format!(
                "`{one}` and `{other}` cannot both be bulbs; write `*` for a bulb and `.` for any other white cell"
            )),
            _ => None,
        };
        let mut entry = self.sheet.finish(Format::Text, self.line)?;
        entry.doubts.legend = doubt.map(|cause| Error::at(self.line, cause));
        Ok(Entry {
            warnings: self.warnings,
            mixes_symbols: second_wall.is_some() || bulbs.len() > 1,
            ..entry
        })
    }
}
