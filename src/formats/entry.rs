//! What a reader yields.

use super::format::Format;
use crate::base::error::Error;
use crate::light_up::{Board, Marks};
use crate::puzzle::Puzzle;

/// A puzzle as it was read.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub puzzle: Puzzle,
    pub marks: Marks,
    pub format: Format,
    /// The line on which it starts.
    pub line: usize,
    /// Whatever had to be assumed or passed over.
    pub warnings: Vec<Error>,
}

impl Entry {
    pub fn new(puzzle: Puzzle, format: Format, line: usize) -> Self {
        Self { puzzle, marks: Marks::default(), format, line, warnings: Vec::new() }
    }

    pub(super) fn require_marks_on_white(&self) -> Result<(), Error> {
        let Puzzle::LightUp(board) = &self.puzzle else { return Ok(()) };
        let on_wall = self.marks.bulbs.iter().find(|&&bulb| !board.is_white(bulb));
        on_wall.map_or(Ok(()), |&bulb| Err(Error::input(format!("the bulb at {} is on a wall", board.size.cell(bulb)))))
    }
}

/// An entry for a parser to fill.
impl Default for Entry {
    fn default() -> Self {
        Self::new(Board::unfilled().into(), Format::Tatham, 0)
    }
}
