//! A text grid as it is being read, with what may have been misunderstood.

use super::comments;
use super::entry::Entry;
use super::format::Format;
use super::legend::TEXT;
use super::line::{FIELD_ENDS, Line};
use super::sheet::Sheet;
use super::titles::Titles;
use crate::base::error::Error;
use crate::base::grid::Size;

/// The rows between two blank lines.
#[derive(Default)]
pub(super) struct Block {
    pub sheet: Sheet,
    pub line: usize,
    /// Whether its end is sure: from a size line, a box, or its being on one line.
    pub is_closed: bool,
    /// Which of [`ALIKE`] it has.
    symbols: String,
    pub has_blanks: bool,
    pub warnings: Vec<Error>,
}

/// Characters that other people's legends tell apart: `*` may be a lit cell, and `x` a dot.
const ALIKE: &str = "#x*LoO";

impl Block {
    pub fn size(&self) -> Size {
        Size::new(self.sheet.rows, self.sheet.columns)
    }

    /// Adds the rows of a line.
    pub fn add(&mut self, line: &Line) -> Result<(), Error> {
        if line.has_slashes() { line.pieces().iter().try_for_each(|row| self.add_row(row)) } else { self.add_row(line) }
    }

    fn add_row(&mut self, row: &Line) -> Result<(), Error> {
        for symbol in ALIKE.chars() {
            if !self.symbols.contains(symbol) && row.text.contains(symbol) {
                self.symbols.push(symbol);
            }
        }
        self.has_blanks |= row.text.contains("  ") || row.ends_in_empty_field() || row.text.starts_with(FIELD_ENDS);
        self.sheet.add_row(row, &TEXT).map_err(|error| match row.text.contains('-') {
            true => row.error(format!("{}. If `-` is a white cell, use `--from janko`", error.cause())),
            false => error,
        })
    }

    /// Reports the comments beside the grid that may be mistyped rows.
    pub fn review(&mut self, titles: &mut Titles) -> Result<(), Error> {
        for comment in titles.doubtful.drain(..) {
            match (comments::could_be_row(&comment, self.sheet.columns), comments::starts_with_cells(&comment)) {
                (true, true) if comment.number + 1 == self.line => Sheet::default().add_row(&comment, &TEXT)?,
                (false, false) => {}
                _ => self.warnings.push(comments::doubt(&comment)),
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Entry, Error> {
        let mixes_walls = self.symbols.contains('#') && self.symbols.contains('x');
        let bulbs: Vec<_> = self.symbols.chars().filter(|&symbol| TEXT.bulb.contains(symbol)).collect();
        if mixes_walls {
            self.warnings.push(Error::at(self.line, "took both `#` and `x` as walls; a dot is `+`"));
        }
        if let ([one, other, ..], false) = (&bulbs[..], self.sheet.has_plain_white()) {
            self.warnings
                .push(Error::at(self.line, format!("took both `{one}` and `{other}` as bulbs; a lit cell is `.`")));
        }
        let entry = self.sheet.finish(Format::Text, self.line)?;
        Ok(Entry { warnings: self.warnings, mixes_symbols: mixes_walls || bulbs.len() > 1, ..entry })
    }
}
