//! What a reader yields.

use super::format::Format;
use super::hints::Hints;
use super::remarks::other_rules;
use crate::base::error::Error;
use crate::light_up::rules::Referee;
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
    /// Whether two characters were read as one kind of cell, though the writer may have meant two
    /// kinds.
    pub(crate) mixes_symbols: bool,
    pub(super) doubts: Doubts,
}

/// Why a text may stand for another puzzle than the one that was read. A parser notes them, and
/// [`Entry::require_no_doubt`] weighs them against what the user has said.
#[derive(Clone, Debug, Default)]
pub(super) struct Doubts {
    /// A sign of a variant or of another genre.
    pub rules: Option<Error>,
    /// A sign that the grid has a legend of its own.
    pub legend: Option<Error>,
    /// The first bulb written as the letter `O`, in a grid with no digit `0`.
    pub letter_zero: Option<usize>,
    /// The walls written as `x` or `X`, in order. In an answer they may be cells without a bulb.
    pub crosses: Vec<usize>,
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
        let Puzzle::LightUp(board) = &self.puzzle else {
            return None;
        };
        Some(Position {
            board: board.clone(),
            marks: self.marks.clone(),
        })
    }

    /// Whether its text holds any bulb or dot.
    pub fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    /// The format that it was written in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The line on which it starts, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Whatever was passed over, such as a title line. What puts the puzzle itself in doubt is an
    /// error instead.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// An entry for a puzzle that was made and not read, to go where entries go.
    pub fn new(puzzle: Puzzle, format: Format, line: usize) -> Self {
        Self {
            puzzle,
            marks: Marks::default(),
            format,
            line,
            warnings: Vec::new(),
            mixes_symbols: false,
            doubts: Doubts::default(),
        }
    }

    /// An entry for a parser to fill.
    pub(crate) fn unfilled() -> Self {
        Self::new(Board::unfilled().into(), Format::Tatham, 0)
    }

    /// Notes a sign of other rules, unless there is one already.
    pub(super) fn doubt_rules(&mut self, sign: Option<Error>) {
        self.doubts.rules = self.doubts.rules.take().or(sign);
    }

    /// Puts an entry that was read from a text inside another text on the line of the outer one.
    pub(super) fn moved_to(mut self, line: usize) -> Self {
        for message in self
            .warnings
            .iter_mut()
            .chain(&mut self.doubts.rules)
            .chain(&mut self.doubts.legend)
        {
            *message = Error::at(line, message.cause());
        }
        Self { line, ..self }
    }

    /// Refuses an entry that may not be the puzzle that the user meant.
    pub(super) fn require_no_doubt(&self, hints: Hints) -> Result<(), Error> {
        if let Some(sign) = self
            .doubts
            .rules
            .as_ref()
            .filter(|_| !hints.asks_for_light_up())
        {
            let line = sign.line().unwrap_or(self.line);
            return Err(Error::at(
                line,
                format!("{}; {}", sign.cause(), other_rules::ADVICE),
            ));
        } else if let Some(sign) = &self.doubts.legend {
            return Err(sign.clone());
        }
        if hints.ignores_marks {
            self.require_no_letter_for_zero()
        } else {
            Ok(())
        }
    }

    /// Where bulbs are ignored, an `O` that was typed for a zero would vanish. Bulbs that solve the
    /// board are bulbs.
    pub(super) fn require_no_letter_for_zero(&self) -> Result<(), Error> {
        let (Puzzle::LightUp(board), Some(cell)) = (&self.puzzle, self.doubts.letter_zero) else {
            return Ok(());
        };
        if Referee::default().verify(board, &self.marks.bulbs).is_ok() {
            return Ok(());
        }
        let question = format!(
            "is the letter `O` at {} a zero or a bulb?",
            board.size.cell(cell)
        );
        Err(Error::at(
            self.line,
            format!("{question} Write the digit `0` for a clue, or a small `o` for a bulb"),
        ))
    }

    pub(super) fn require_marks_on_white(&self) -> Result<(), Error> {
        let Puzzle::LightUp(board) = &self.puzzle else {
            return Ok(());
        };
        let on_wall = self.marks.bulbs.iter().find(|&&bulb| !board.is_white(bulb));
        on_wall.map_or(Ok(()), |&bulb| {
            Err(Error::input(format!(
                "the bulb at {} is on a wall",
                board.size.cell(bulb)
            )))
        })
    }
}
