//! A whole file for one puzzle.

use serde::Serialize;

use super::outcome;
use super::writer::Writer;
use crate::base::error::Error;
use crate::draw::{Picture, Screen};
use crate::formats::{Entry, Format};
use crate::light_up::{Marks, Position};
use crate::puzzle::Puzzle;
use crate::solve::Outcome;

/// A whole file for one puzzle. It serialises as its format and its text.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Written {
    /// The format of the file.
    pub format: Format,
    /// The file.
    pub text: String,
    /// A sentence for each thing that the format loses or changes.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

impl Written {
    /// An unsolved puzzle.
    ///
    /// # Errors
    ///
    /// If the format cannot hold it.
    pub fn puzzle(format: Format, puzzle: &Puzzle) -> Result<Self, Error> {
        Self::marked(Writer::new(format), puzzle, Marks::NONE)
    }

    /// A board with its bulbs and dots.
    ///
    /// # Errors
    ///
    /// If the format cannot hold the board.
    pub fn position(format: Format, position: &Position) -> Result<Self, Error> {
        let puzzle = position.board.clone().into();
        Self::marked(Writer::new(format), &puzzle, &position.marks)
    }

    /// A puzzle as it was read, with any bulbs and dots. It has the format and the limits of
    /// `writer`, but is no part of that writer's file.
    ///
    /// # Errors
    ///
    /// If the format cannot hold it.
    pub fn entry(writer: &Writer, entry: &Entry) -> Result<Self, Error> {
        Self::marked(writer.for_another_file(), &entry.puzzle, &entry.marks)
    }

    /// The answer in an outcome, as `bulbs solve` writes it. In [`Format::Judge`] that is the
    /// judge's output.
    ///
    /// # Errors
    ///
    /// If the format cannot hold the puzzle, or the outcome is for a puzzle of another kind or
    /// size.
    pub fn outcome(format: Format, puzzle: &Puzzle, outcome: &Outcome) -> Result<Self, Error> {
        let mut writer = Writer::new(format);
        let mut out = Vec::new();
        let warnings = writer.outcome(&mut out, puzzle, outcome)?;
        writer.finish(&mut out)?;
        Ok(Self::new(format, &out, warnings))
    }

    /// The solution in an outcome, to show beside a message that names cells: a garden has its rows
    /// and columns labelled. The text is empty if the outcome has no solution.
    ///
    /// # Errors
    ///
    /// If the outcome is for a puzzle of another kind or size.
    pub fn labelled(puzzle: &Puzzle, outcome: &Outcome, screen: Screen) -> Result<Self, Error> {
        outcome.require_about(puzzle)?;
        let mut out = Vec::new();
        outcome::draw(&mut out, puzzle, outcome, screen, Picture::labelled);
        Ok(Self::new(Format::Text, &out, Vec::new()))
    }

    fn marked(mut writer: Writer, puzzle: &Puzzle, marks: &Marks) -> Result<Self, Error> {
        let format = writer.format();
        let mut out = Vec::new();
        let warnings = writer.marked(&mut out, puzzle, marks)?;
        writer.finish(&mut out)?;
        Ok(Self::new(format, &out, warnings))
    }

    fn new(format: Format, bytes: &[u8], warnings: Vec<String>) -> Self {
        Self {
            format,
            text: String::from_utf8_lossy(bytes).into_owned(),
            warnings,
        }
    }
}
