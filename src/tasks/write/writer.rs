//! A series of puzzles, or of their answers, as one file.

use std::io::Write;

use super::booklet::{self, Booklet};
use super::outcome;
use super::spool::Spool;
use crate::base::budget::Limits;
use crate::base::error::Error;
use crate::base::grid::Size;
use crate::draw::Screen;
use crate::formats::{Entry, Format, could_be_one_grid};
use crate::light_up::{Marks, Position};
use crate::puzzle::{Puzzle, PuzzleKind, Status};
use crate::solve::Outcome;

const CASES_IN_MEMORY: usize = 8 << 20;

/// Writes a series of puzzles, or of their answers, as one file. Give every call the same `out`,
/// and end with [`Writer::finish`].
///
/// ```
/// use bulbs::{Format, Solver, Writer};
///
/// let board = "5x3:0a2gBb0B".parse()?;
/// let outcome = Solver::new().solve(&board)?;
/// let mut writer = Writer::new(Format::Text);
/// let mut out = Vec::new();
/// writer.outcome(&mut out, &board, &outcome)?;
/// writer.finish(&mut out)?;
/// assert_eq!(out, b"0.2*.\n..*..\n#*.0#\n");
/// # Ok::<(), bulbs::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer {
    format: Format,
    screen: Screen,
    limits: Option<Limits>,
    /// The puzzles in the file so far.
    written: u64,
    last_kind: Option<PuzzleKind>,
    /// The size of the last grid, on which the gap to the next one depends.
    last_size: Option<Size>,
    /// The judge's boards, which must wait until their number is known.
    cases: Option<Spool>,
    booklet: Option<Booklet>,
}

impl Writer {
    /// A writer that has written nothing yet.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            screen: Screen::Plain,
            limits: None,
            written: 0,
            last_kind: None,
            last_size: None,
            cases: None,
            booklet: None,
        }
    }

    /// Limits the solving and grading of each puzzle, which only [`Format::Html`] needs. Set it
    /// before the first.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = Some(limits);
        self
    }

    /// Where the answers in [`Format::Text`] are going. The default is [`Screen::Plain`].
    #[must_use]
    pub fn screen(mut self, screen: Screen) -> Self {
        self.screen = screen;
        self
    }

    /// Goes on with a file to which other writers give the first `answers`, so that threads can
    /// write answers side by side. A booklet cannot be shared in this way. Whoever joins the parts
    /// adds a blank line between text grids that [could be one](could_be_one_grid).
    #[must_use]
    pub fn after_answers(mut self, answers: u64) -> Self {
        self.written = answers;
        self
    }

    /// The format that it writes.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Adds a puzzle. Returns a warning for each thing that the format loses or changes.
    ///
    /// # Errors
    ///
    /// If the format cannot hold it, or not after those before it; or if `out` fails.
    pub fn puzzle(&mut self, out: &mut impl Write, puzzle: &Puzzle) -> Result<Vec<String>, Error> {
        self.marked(out, puzzle, Marks::NONE)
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

    /// As [`Writer::puzzle`], for a puzzle as it was read, with any bulbs and dots.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn entry(&mut self, out: &mut impl Write, entry: &Entry) -> Result<Vec<String>, Error> {
        self.marked(out, &entry.puzzle, &entry.marks)
    }

    /// Adds the answer in an outcome, as `bulbs solve` writes it, and returns any warnings. It
    /// draws straight into a buffer, since a batch has millions.
    ///
    /// # Errors
    ///
    /// If the format cannot hold the solution, or not after those before it; or if the outcome is
    /// for a puzzle of another kind or size.
    pub fn outcome(
        &mut self,
        out: &mut Vec<u8>,
        puzzle: &Puzzle,
        outcome: &Outcome,
    ) -> Result<Vec<String>, Error> {
        self.solved(out, puzzle, Marks::NONE, outcome)
    }

    /// As [`Writer::outcome`], for an outcome that keeps the bulbs and dots of the entry. A booklet
    /// shows them in its puzzle.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn outcome_of_entry(
        &mut self,
        out: &mut Vec<u8>,
        entry: &Entry,
        outcome: &Outcome,
    ) -> Result<Vec<String>, Error> {
        self.solved(out, &entry.puzzle, &entry.marks, outcome)
    }

    /// Says whether a solution could be added next, before the work of finding one is done.
    ///
    /// # Errors
    ///
    /// If the format cannot hold a solution to this puzzle, or not after those before it.
    pub fn require_room_for_solution(&self, puzzle: &Puzzle) -> Result<(), Error> {
        match (self.format, puzzle) {
            (Format::Svg, _) => self.require_room_for_picture(),
            (Format::Judge | Format::Text | Format::Html, _) | (_, Puzzle::LightUp(_)) => Ok(()),
            (format, Puzzle::Garden(_)) => Err(format.refuse_garden()),
        }
    }

    /// Writes what had to wait for the end.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn finish(self, out: &mut impl Write) -> Result<(), Error> {
        if let Some(cases) = self.cases {
            cases.pour(out, &format!("{}\n", self.written), "")?;
        }
        if let Some(booklet) = self.booklet {
            booklet.finish(out)?;
        }
        Ok(())
    }

    pub(super) fn for_another_file(&self) -> Self {
        Self {
            limits: self.limits.clone(),
            ..Self::new(self.format)
        }
    }

    pub(super) fn marked(
        &mut self,
        out: &mut dyn Write,
        puzzle: &Puzzle,
        marks: &Marks,
    ) -> Result<Vec<String>, Error> {
        if self.format == Format::Html {
            return self.booklet().add_unsolved(out, puzzle, marks);
        }
        self.require_room_for_picture()?;
        let is_judges = self.format == Format::Judge;
        if is_judges && self.last_kind.is_some_and(|kind| kind != puzzle.kind()) {
            return Err(Error::usage(
                "one file in the judge format cannot hold both boards and gardens",
            ));
        }

        let mut text = Vec::new();
        if let Some(above) = self.last_size {
            text.extend(self.format.gap(above, puzzle).bytes());
        }
        let warnings = if self.format == Format::Svg {
            text.extend(booklet::picture_of(puzzle, marks).svg().bytes());
            Vec::new()
        } else {
            self.format.write(&mut text, puzzle, marks)?
        };

        if is_judges && puzzle.kind() == PuzzleKind::LightUp {
            let new_spool = || Spool::new(CASES_IN_MEMORY);
            self.cases.get_or_insert_with(new_spool).add(&text)?;
        } else {
            out.write_all(&text).map_err(Error::io)?;
        }
        self.written += 1;
        self.last_kind = Some(puzzle.kind());
        self.last_size = Some(puzzle.size());
        Ok(warnings)
    }

    fn solved(
        &mut self,
        out: &mut Vec<u8>,
        puzzle: &Puzzle,
        marks: &Marks,
        outcome: &Outcome,
    ) -> Result<Vec<String>, Error> {
        outcome.require_about(puzzle)?;
        if self.format == Format::Html {
            return self.booklet().add_solved(out, puzzle, marks, outcome);
        }
        self.require_room_for_picture()?;

        let takes_several_lines = matches!(
            self.format,
            Format::Text | Format::Janko | Format::Pzprv3 | Format::TathamSave
        );
        if takes_several_lines && self.written > 0 {
            out.push(b'\n');
        }
        if self.format == Format::Text
            && puzzle.kind() == PuzzleKind::LightUp
            && outcome.status() == Status::Solved
        {
            let above = self.last_size.replace(puzzle.size());
            if above.is_some_and(|above| could_be_one_grid(above, puzzle.size())) {
                out.push(b'\n');
            }
        }
        self.written += 1;
        outcome::write(out, self.format, self.screen, puzzle, outcome)
    }

    /// Several SVG documents in one stream would be none.
    fn require_room_for_picture(&self) -> Result<(), Error> {
        if self.format == Format::Svg && self.written > 0 {
            return Err(Error::usage(
                "an SVG file holds one puzzle, so this one is left out",
            ));
        }
        Ok(())
    }

    fn booklet(&mut self) -> &mut Booklet {
        self.booklet
            .get_or_insert_with(|| Booklet::new(self.limits.clone().unwrap_or_default()))
    }
}
