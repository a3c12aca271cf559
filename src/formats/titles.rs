//! The lines of prose above a puzzle.

use super::line::Line;
use super::lines::Lines;
use super::prose::{is_comment, is_prose};
use crate::base::error::{Error, quoted};

/// More titles than this in a row mean that the file is not a puzzle.
const MOST_TITLES: usize = 100;

/// The lines that were passed over on the way to a puzzle.
#[derive(Default)]
pub(super) struct Titles(pub Vec<Line>);

impl Titles {
    /// Notes a line of prose. Comments need no mention.
    pub fn add(&mut self, line: Line) -> Result<(), Error> {
        if self.0.len() == MOST_TITLES {
            return Err(self.no_puzzle());
        } else if !is_comment(&line) {
            self.0.push(line);
        }
        Ok(())
    }

    /// Passes over the prose at the start of `lines`, up to any line that is `wanted`.
    pub fn skip(&mut self, lines: &mut Lines, wanted: impl Fn(&Line) -> bool) -> Result<(), Error> {
        while let Some(line) = lines.next_if(|line| is_prose(line) && !wanted(line))? {
            self.add(line)?;
        }
        Ok(())
    }

    pub fn no_puzzle(&self) -> Error {
        self.0.first().map_or_else(|| Error::at(1, "the input holds no puzzle"), unrecognised)
    }

    pub fn drain_warnings(&mut self) -> impl Iterator<Item = Error> {
        self.0.drain(..).map(|line| line.error(format!("skipped {} as a title", quoted(line.bare()))))
    }
}

pub(super) fn unrecognised(line: &Line) -> Error {
    line.error(format!("{} is not a game ID, a link, a grid row or the judge's numbers", quoted(line.bare())))
}
