//! Streams the puzzles of one input.

use std::fmt;
use std::io::Read;

use super::detect::diagnosis;
use super::detect::first_lines as detect;
use super::entry::Entry;
use super::format::Format;
use super::hints::Hints;
use super::input::lines::{HEAD_LINES, Lines};
use super::piece::Piece;
use super::puzzles::janko;
use super::puzzles::json::stream as json;
use super::puzzles::judge;
use super::puzzles::legup;
use super::puzzles::one_line;
use super::puzzles::pencilbox;
use super::puzzles::pzprv3;
use super::puzzles::tatham::save;
use super::puzzles::text::block::Block;
use super::puzzles::text::read as text;
use super::puzzles::wall_list;
use super::remarks::comments;
use super::remarks::prose::is_comment;
use super::remarks::titles::Titles;
use crate::base::error::Error;
use crate::puzzle::PuzzleKind;

enum State {
    Unknown,
    OneLine,
    Judge(PuzzleKind, judge::Stream),
    Text(Option<Box<Block>>),
    Janko,
    Json(json::Stream),
    Legup,
    WallList,
    Pencilbox,
    Pzprv3,
    Save,
    /// After an error in a format of several lines, nothing says where the next puzzle starts.
    Finished,
}

/// Reads the puzzles of a file or a stream one by one, and detects their format.
///
/// A bad game ID, link or JSON record is one error, and reading goes on with the next. Any other
/// error ends the reading, as nothing says where the next puzzle starts. Input without a puzzle is
/// an error, and so is input that could stand for another puzzle than the one read, such as a
/// cut-off link or a variant.
///
/// ```
/// use bulbs::{Format, Reader};
///
/// let text = "Puzzle of the day\n5x3:0a2gBb0B\nhttps://puzz.link/p?akari/5/3/5ck.h0./\n";
/// let entries = Reader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(entries[0].warnings()[0].to_string(), "line 1: skipped `Puzzle of the day` as a title");
/// assert_eq!((entries[1].format(), entries[1].line()), (Format::PuzzLink, 3));
/// # Ok::<(), bulbs::Error>(())
/// ```
pub struct Reader<'a> {
    /// The source, until the first item is asked for and `lines` takes it over.
    unopened: Option<Box<dyn Read + Send + 'a>>,
    lines: Lines<'a>,
    hints: Hints,
    state: State,
    titles: Titles,
    /// Whether entries are handed out with their doubts, for the caller to weigh.
    leaves_doubts: bool,
}

impl<'a> Reader<'a> {
    /// A reader of UTF-8, or of UTF-16 with its mark. It buffers `source`, and does not touch it
    /// until the first item is asked for. A failure to read is an item too.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        let (lines, hints, titles) = (Lines::empty(), Hints::default(), Titles::default());
        Self {
            unopened: Some(Box::new(source)),
            lines,
            hints,
            state: State::Unknown,
            titles,
            leaves_doubts: false,
        }
    }

    /// A reader of an answer, or of a string inside a file. What surrounds the text settles its
    /// doubts.
    pub(super) fn leaving_doubts(text: &'a str) -> Self {
        Self {
            leaves_doubts: true,
            ..Self::new(text.as_bytes())
        }
    }

    /// Gives the format, in place of detection. It has no effect once reading has begun.
    #[must_use]
    pub fn format(mut self, format: Format) -> Self {
        self.hints.format = Some(format);
        self
    }

    /// Says which puzzle the input holds, in place of detection. It has no effect once reading has
    /// begun.
    ///
    /// [`PuzzleKind::LightUp`] also says that the standard rules are meant, so a board that is
    /// marked as a variant is read.
    #[must_use]
    pub fn puzzle(mut self, puzzle: PuzzleKind) -> Self {
        self.hints.puzzle = Some(puzzle);
        self
    }

    /// A reader with all that the user has said. It starts to read at once, so that a source that
    /// cannot be read is not counted as a bad puzzle.
    ///
    /// # Errors
    ///
    /// If the first read fails.
    pub fn open(source: impl Read + Send + 'a, hints: Hints) -> Result<Self, Error> {
        let mut reader = Self {
            hints,
            ..Self::new(source)
        };
        reader.start()?;
        Ok(reader)
    }

    fn start(&mut self) -> Result<(), Error> {
        if let Some(source) = self.unopened.take() {
            self.lines = Lines::new(source);
            self.lines.fill()?;
        }
        Ok(())
    }

    /// The bytes read so far.
    pub fn bytes_read(&self) -> u64 {
        self.lines.bytes_read()
    }

    /// Says how many records of a data set were skipped so far as puzzles of other genres, if any
    /// were.
    pub fn skipped(&self) -> Option<String> {
        if let State::Json(stream) = &self.state {
            stream.skipped()
        } else {
            None
        }
    }

    /// Whether the next puzzle might have to wait for the source.
    pub fn may_block(&self) -> bool {
        self.lines.may_block()
    }

    /// Whether the input has turned out to be a judge's file of boards.
    pub fn is_in_judge_boards(&self) -> bool {
        matches!(self.state, State::Judge(PuzzleKind::LightUp, _))
    }

    /// Adds the next item to a piece, for any thread to take out. Returns false at the end.
    pub fn read_into(&mut self, piece: &mut Piece) -> bool {
        self.lines.begin_puzzle();
        self.try_next(piece).unwrap_or_else(|error| {
            let was_guessed = matches!(
                self.state,
                State::Unknown | State::Judge(..) | State::Text(_) | State::Janko
            );
            self.state = State::Finished;
            let advice = (was_guessed && self.hints.format.is_none())
                .then(|| diagnosis::diagnose(self.lines.head(), fits))
                .flatten();
            piece.push_error(advice.map_or_else(
                || error.clone(),
                |advice| Error::at(error.line().unwrap_or(1), advice),
            ));
            true
        })
    }

    fn try_next(&mut self, piece: &mut Piece) -> Result<bool, Error> {
        let Self { lines, titles, .. } = self;
        let entry = match &mut self.state {
            State::Unknown => {
                self.start()?;
                self.state = self.detect()?;
                return self.try_next(piece);
            }
            State::OneLine => return self.next_line(piece),
            State::Judge(PuzzleKind::LightUp, stream) => stream.read_board(lines),
            State::Judge(PuzzleKind::Garden, stream) => stream.read_garden(lines),
            State::Text(held) => text::read(lines, titles, held),
            State::Json(stream) => match stream.read(lines)? {
                Some(Err(error)) => {
                    piece.push_error(error);
                    return Ok(true);
                }
                entry => entry.transpose(),
            },
            State::Legup => legup::read(lines),
            State::WallList => wall_list::read(lines),
            State::Pencilbox => pencilbox::read(lines),
            State::Janko => janko::read(lines, titles),
            State::Pzprv3 => pzprv3::read(lines),
            State::Save => save::read(lines, titles),
            State::Finished => Ok(None),
        };
        let Some(entry) = entry? else {
            return Ok(false);
        };
        piece.push_parsed(self.complete(entry));
        Ok(true)
    }

    /// Adds the titles beside a puzzle, and weighs its doubts.
    fn complete(&mut self, mut entry: Entry) -> Result<Entry, Error> {
        self.titles.hand_to(&mut entry);
        if !self.leaves_doubts {
            entry.require_no_doubt(self.hints)?;
        }
        Ok(entry)
    }

    fn detect(&mut self) -> Result<State, Error> {
        let Hints { format, puzzle, .. } = self.hints;
        let is_json = self.lines.peek(0)?.is_some_and(json::is_start);
        let format =
            format.or((!is_json && puzzle == Some(PuzzleKind::Garden)).then_some(Format::Judge));
        let format = detect::detect(&mut self.lines, &mut self.titles, format)?;
        if puzzle == Some(PuzzleKind::Garden) && ![Format::Judge, Format::Json].contains(&format) {
            return Err(Error::usage(format!(
                "the {format} format holds only Light Up boards"
            )));
        }
        let is_save = self.lines.peek(0)?.is_some_and(save::is_start);
        Ok(match format {
            Format::Tatham if is_save => State::Save,
            Format::Tatham | Format::PuzzLink | Format::Penpa => State::OneLine,
            // Its first numbers could pass for a few boards.
            Format::Judge
                if self.hints.format.is_none()
                    && fits(self.lines.head(), Format::WallList)
                    && !fits(self.lines.head(), Format::Judge)
                    && diagnosis::has_a_wall(self.lines.head()) =>
            {
                return Err(Error::at(1, "these are not the judge's numbers"));
            }
            Format::Judge => State::Judge(
                puzzle.map_or_else(|| judge::which_puzzle(&mut self.lines), Ok)?,
                judge::Stream::default(),
            ),
            Format::Text => State::Text(None),
            Format::Janko => State::Janko,
            Format::Json => State::Json(json::Stream::new(puzzle.is_some(), |text| {
                Reader::leaving_doubts(text).take(2).collect()
            })),
            Format::Legup => State::Legup,
            Format::WallList => State::WallList,
            Format::Pencilbox => State::Pencilbox,
            Format::Pzprv3 => State::Pzprv3,
            Format::TathamSave => State::Save,
            Format::Svg => return Err(Error::usage("SVG can be written, but not read")),
            Format::Html => return Err(Error::usage("HTML can be written, but not read")),
        })
    }

    fn next_line(&mut self, piece: &mut Piece) -> Result<bool, Error> {
        let line = loop {
            match self.lines.next()? {
                Some(line) if is_comment(&line) && !comments::is_valid_row(&line) => {
                    self.lines.recycle(line)
                }
                Some(line) => break line,
                None => return Ok(false),
            }
        };
        if self.titles.lines.is_empty() && !self.leaves_doubts {
            piece.push_line(line.number, line.bare(), self.hints);
            self.lines.recycle(line);
            return Ok(true);
        }
        let mut entry = Entry::unfilled();
        let parsed = one_line::read(line.bare(), line.number, &mut entry);
        let completed = self.complete(entry);
        piece.push_parsed(parsed.and(completed));
        Ok(true)
    }
}

/// Whether the lines are a file of that format, or the start of one.
fn fits(lines: &[String], format: Format) -> bool {
    let (text, is_only_the_start) = (lines.join("\n"), lines.len() == HEAD_LINES);
    let is_cut_short =
        |error: Error| is_only_the_start && error.cause().starts_with("the input ends");
    Reader::new(text.as_bytes())
        .format(format)
        .all(|entry| entry.err().is_none_or(is_cut_short))
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut piece = Piece::default();
        self.read_into(&mut piece);
        piece.into_first()
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Hints { format, puzzle, .. } = &self.hints;
        f.debug_struct("Reader")
            .field("format", format)
            .field("puzzle", puzzle)
            .finish_non_exhaustive()
    }
}
