//! What a reader yields.

use super::format::Format;
use crate::base::error::Error;
use crate::light_up::{Board, Marks, Position};
use crate::puzzle::Puzzle;

/// A puzzle as a [`Reader`](crate::Reader) found it.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(crate) puzzle: Puzzle,
    pub(crate) marks: Marks,
    pub(crate) format: Format,
    pub(crate) line: usize,
    pub(crate) warnings: Vec<Error>,
    /// Whether two characters were read as one kind of cell, though the writer may have meant two kinds.
    pub(crate) mixes_symbols: bool,
}

impl Entry {
    /// The puzzle, without a player's marks.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// As [`Entry::puzzle`], by value.
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    /// The board with any bulbs and dots that its text holds, or `None` for a garden.
    pub fn position(&self) -> Option<Position> {
        let Puzzle::LightUp(board) = &self.puzzle else { return None };
        Some(Position { board: board.clone(), marks: self.marks.clone() })
    }

    /// The format that it was written in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The line on which it starts, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Whatever had to be assumed or passed over, such as a title line.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    pub(crate) fn new(puzzle: Puzzle, format: Format, line: usize) -> Self {
        Self { puzzle, marks: Marks::default(), format, line, warnings: Vec::new(), mixes_symbols: false }
    }

    /// An entry for a parser to fill.
    pub(crate) fn unfilled() -> Self {
        Self::new(Board::unfilled().into(), Format::Tatham, 0)
    }

    pub(super) fn require_marks_on_white(&self) -> Result<(), Error> {
        let Puzzle::LightUp(board) = &self.puzzle else { return Ok(()) };
        let on_wall = self.marks.bulbs.iter().find(|&&bulb| !board.is_white(bulb));
        on_wall.map_or(Ok(()), |&bulb| Err(Error::input(format!("the bulb at {} is on a wall", board.size.cell(bulb)))))
    }
}
