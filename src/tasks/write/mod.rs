//! Writes puzzles and their solutions in any format.

pub(crate) mod booklet;

use std::io::{self, Seek, Write};

use tempfile::SpooledTempFile;

use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::grid::Size;
use crate::base::text::counted;
use crate::draw::{Picture, Screen, terminal};
use crate::formats::Format;
use crate::formats::answer::{self, NO_SOLUTION};
use crate::light_up::{Marks, Position};
use crate::puzzle::{Puzzle, PuzzleKind, Status};
use crate::solve::Outcome;
use booklet::Booklet;

const SPOOL_IN_MEMORY: usize = 8 << 20;

/// A whole file for one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The file.
    pub text: String,
    /// A sentence for each thing that the format loses or changes.
    pub warnings: Vec<String>,
}

impl Written {
    /// An unsolved puzzle.
    ///
    /// # Errors
    ///
    /// If the format cannot hold it.
    pub fn puzzle(format: Format, puzzle: &Puzzle) -> Result<Self, Error> {
        Self::marked(format, puzzle, &Marks::default())
    }

    /// A board with its bulbs and dots.
    ///
    /// # Errors
    ///
    /// If the format cannot hold the board.
    pub fn position(format: Format, position: &Position) -> Result<Self, Error> {
        Self::marked(format, &position.board.clone().into(), &position.marks)
    }

    /// The answer in an outcome, as `bulbs solve` writes it. In [`Format::Judge`] that is the
    /// judge's output.
    ///
    /// # Errors
    ///
    /// If the format cannot hold the puzzle, or the outcome is for a puzzle of another kind or
    /// size.
    pub fn outcome(format: Format, puzzle: &Puzzle, outcome: &Outcome) -> Result<Self, Error> {
        Self::by(|out| write_outcome(out, format, Screen::Plain, puzzle, outcome, &Limits::new()))
    }

    pub(crate) fn marked(format: Format, puzzle: &Puzzle, marks: &Marks) -> Result<Self, Error> {
        Self::within(&Limits::new(), format, puzzle, marks)
    }

    /// The limits are for a page, whose puzzle is solved and graded.
    pub(crate) fn within(
        limits: &Limits,
        format: Format,
        puzzle: &Puzzle,
        marks: &Marks,
    ) -> Result<Self, Error> {
        Self::by(|out| match format {
            Format::Html => booklet_of_one(out, puzzle, marks, None, limits),
            Format::Svg => encode(format, out, puzzle, marks),
            _ => format.write_whole(out, puzzle, marks),
        })
    }

    fn by(write: impl FnOnce(&mut Vec<u8>) -> Result<Vec<String>, Error>) -> Result<Self, Error> {
        let mut out = Vec::new();
        let warnings = write(&mut out)?;
        Ok(Self {
            text: String::from_utf8_lossy(&out).into_owned(),
            warnings,
        })
    }
}

/// Writes a series of unsolved puzzles as one file. Give every call the same `out`, and end with
/// [`Writer::finish`].
#[derive(Debug)]
pub struct Writer {
    pub(crate) format: Format,
    written: u64,
    last: Option<(PuzzleKind, Size)>,
    /// The judge's boards, which must wait for their number.
    spool: Option<SpooledTempFile>,
    booklet: Booklet,
}

impl Writer {
    /// A writer that has written nothing yet.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            written: 0,
            last: None,
            spool: None,
            booklet: Booklet::new(Limits::new()),
        }
    }

    /// Limits the solving and grading of each puzzle, which only [`Format::Html`] needs. Set it
    /// before the first.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self {
            booklet: Booklet::new(limits),
            ..self
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn limits_of_each(&self) -> &Limits {
        &self.booklet.limits
    }

    /// Adds a puzzle. Returns a warning for each thing that the format loses or changes.
    ///
    /// # Errors
    ///
    /// If the format cannot hold it, or not after those before it; or if `out` fails.
    pub fn puzzle(&mut self, out: &mut impl Write, puzzle: &Puzzle) -> Result<Vec<String>, Error> {
        self.marked(out, puzzle, &Marks::default())
    }

    /// As [`Writer::puzzle`], for a board with its bulbs and dots.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn position(
        &mut self,
        out: &mut impl Write,
        position: &Position,
    ) -> Result<Vec<String>, Error> {
        self.marked(out, &position.board.clone().into(), &position.marks)
    }

    pub(crate) fn marked(
        &mut self,
        out: &mut impl Write,
        puzzle: &Puzzle,
        marks: &Marks,
    ) -> Result<Vec<String>, Error> {
        if self.format == Format::Html {
            return self.booklet.add(out, puzzle, marks, None);
        } else if self.format == Format::Svg {
            require_first_picture(self.written)?;
        } else if self.format == Format::Judge
            && self.last.is_some_and(|(kind, _)| kind != puzzle.kind())
        {
            return Err(Error::usage(
                "one file in the judge format cannot hold both boards and gardens",
            ));
        }
        let mut text = self
            .last
            .map_or("", |(_, above)| self.format.gap(above, puzzle))
            .as_bytes()
            .to_vec();
        let warnings = encode(self.format, &mut text, puzzle, marks)?;
        if (self.format, puzzle.kind()) == (Format::Judge, PuzzleKind::LightUp) {
            let spool = self
                .spool
                .get_or_insert_with(|| SpooledTempFile::new(SPOOL_IN_MEMORY));
            spool
                .write_all(&text)
                .map_err(|error| Error::io(error).within("a temporary file"))?;
        } else {
            out.write_all(&text).map_err(Error::io)?;
        }
        self.written += 1;
        self.last = Some((puzzle.kind(), puzzle.size()));
        Ok(warnings)
    }

    /// Writes what had to wait for the end.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn finish(self, out: &mut impl Write) -> Result<(), Error> {
        let Some(mut spool) = self.spool else {
            return self.booklet.finish(out);
        };
        let mut copy = || {
            writeln!(out, "{}", self.written)?;
            spool.rewind()?;
            io::copy(&mut spool, out).map(drop)
        };
        copy().map_err(Error::io)
    }
}

/// Several SVG documents in one stream would be none.
pub(crate) fn require_first_picture(ordinal: u64) -> Result<(), Error> {
    if ordinal > 0 {
        Err(Error::usage(
            "an SVG file holds one puzzle, so this one is left out",
        ))
    } else {
        Ok(())
    }
}

/// Any format but HTML.
fn encode(
    format: Format,
    out: &mut Vec<u8>,
    puzzle: &Puzzle,
    marks: &Marks,
) -> Result<Vec<String>, Error> {
    let picture = match puzzle {
        _ if format != Format::Svg => return format.write(out, puzzle, marks),
        Puzzle::LightUp(board) => Picture::of_marks(board, marks.clone()),
        Puzzle::Garden(_) => Picture::of_puzzle(puzzle),
    };
    out.extend(picture.svg().bytes());
    Ok(Vec::new())
}

fn booklet_of_one(
    out: &mut Vec<u8>,
    puzzle: &Puzzle,
    marks: &Marks,
    outcome: Option<&Outcome>,
    limits: &Limits,
) -> Result<Vec<String>, Error> {
    let mut booklet = Booklet::new(limits.clone());
    let warnings = booklet.add(out, puzzle, marks, outcome)?;
    booklet.finish(out).map(|()| warnings)
}

pub(crate) fn write_outcome(
    out: &mut Vec<u8>,
    format: Format,
    screen: Screen,
    puzzle: &Puzzle,
    outcome: &Outcome,
    limits: &Limits,
) -> Result<Vec<String>, Error> {
    outcome.require_about(puzzle)?;
    match (outcome.status(), format, puzzle) {
        (_, Format::Html, _) => {
            return booklet_of_one(out, puzzle, Marks::NONE, Some(outcome), limits);
        }
        (Status::Unsolvable, ..) => _ = writeln!(out, "{NO_SOLUTION}"),
        (Status::Solved, Format::Judge, _) => {
            answer::write_judge(out, puzzle, outcome.answer.as_ref())
        }
        (Status::Solved, Format::Text, _) => draw_solution(out, puzzle, outcome, screen, false),
        (Status::Solved, Format::Svg, _) => {
            out.extend(Picture::of_outcome(puzzle, outcome)?.svg().bytes())
        }
        (Status::Solved, _, Puzzle::Garden(_)) => return Err(format.refuse_garden()),
        (Status::Solved, ..) => {
            return format.write(
                out,
                puzzle,
                &Marks::of_bulbs(outcome.bulb_indexes().unwrap_or_default()),
            );
        }
        _ => _ = writeln!(out, "unknown"),
    }
    Ok(Vec::new())
}

/// Draws the solution in an outcome, if it has one.
pub(crate) fn draw_solution(
    out: &mut Vec<u8>,
    puzzle: &Puzzle,
    outcome: &Outcome,
    screen: Screen,
    labels_garden: bool,
) {
    match (puzzle, outcome.bulb_indexes(), outcome.placement()) {
        (Puzzle::LightUp(board), Some(bulbs), _) => terminal::solution(out, board, bulbs, screen),
        (Puzzle::Garden(garden), _, Some(placement)) => {
            let picture = Picture::of_garden(garden, Some(placement));
            let picture = if labels_garden {
                picture.labelled()
            } else {
                picture
            }
            .text(screen);
            let flowers = counted(outcome.flowers().unwrap_or(0), "flower");
            let _ = writeln!(out, "{picture}{flowers} ({})", terminal::GARDEN_KEY);
        }
        _ => {}
    }
}
