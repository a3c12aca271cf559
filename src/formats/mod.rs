//! Reading and writing puzzles: detection, and one file a format. docs/formats.md describes them.

pub(crate) mod answer;
mod detect;
mod janko;
pub(crate) mod judge;
mod lines;
mod link;
mod numbers;
mod one_line;
mod prose;
mod pzprv3;
mod reader;
mod save;
pub(crate) mod sheet;
mod tatham;
#[cfg(test)]
mod tests;
pub(crate) mod text;

use std::str::FromStr;

pub(crate) use lines::{MAX_BYTES, as_utf8, read_text};
pub(crate) use one_line::holds_puzzle;
pub(crate) use reader::{Hints, Reader, Record};
pub(crate) use text::could_be_a_grid;

use crate::base::error::{Error, quoted};
use crate::base::grid::Size;
use crate::garden::Garden;
use crate::light_up::{Board, Marks, Position};
use crate::puzzle::Puzzle;

const VARIANT_WARNING: &str =
    "the puzzle is marked as having variant rules, which are ignored: the standard rules are used";

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Format {
    /// The numbers of Baekjoon 13200 or 18809
    Judge,
    /// A game ID of Simon Tatham's Light Up
    Tatham,
    /// A save file of that game, which can hold bulbs
    TathamSave,
    /// A link to puzz.link
    #[cfg_attr(feature = "cli", value(name = "puzz.link"))]
    #[strum(serialize = "puzz.link")]
    PuzzLink,
    /// A file of puzz.link, which can hold bulbs
    Pzprv3,
    /// A grid of janko.at or puzzlekit
    Janko,
    /// A plain grid: . white, # wall, 0-4 clue, * bulb, + dot
    Text,
    /// A picture; for output only
    Svg,
}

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

    fn require_marks_on_white(&self) -> Result<(), Error> {
        let Puzzle::LightUp(board) = &self.puzzle else { return Ok(()) };
        let on_wall = self.marks.bulbs.iter().find(|&&bulb| !board.is_white(bulb));
        on_wall.map_or(Ok(()), |&bulb| Err(Error::input(format!("the bulb at {} is on a wall", board.size.cell(bulb)))))
    }
}

/// An entry for [`Record::parse`] to fill.
impl Default for Entry {
    fn default() -> Self {
        Self::new(Board::unfilled().into(), Format::Tatham, 0)
    }
}

fn is_light_up(name: &str) -> bool {
    ["akari", "lightup", "light up", "bijutsukan"].iter().any(|known| name.eq_ignore_ascii_case(known))
}

fn other_puzzle(name: &str) -> String {
    format!("the puzzle is {}, not Light Up", quoted(name))
}

/// The length of a side in an ID or a link.
fn side(text: &str) -> Result<usize, Error> {
    let limit = Board::MAX_SIDE;
    text.parse().map_err(|_| {
        Error::input(format!("{} is not a size within the limit of 1 to {limit} cells a side", quoted(text)))
    })
}

impl Format {
    /// Writes a puzzle in any format but SVG, and returns a warning for each thing that it loses. A
    /// board in the judge's format is one case, without the number of cases.
    pub fn write(self, out: &mut Vec<u8>, puzzle: &Puzzle, marks: &Marks) -> Result<Vec<String>, Error> {
        let board = match puzzle {
            Puzzle::LightUp(board) => board,
            Puzzle::Garden(garden) if self == Self::Judge => {
                judge::write_garden(out, garden);
                return Ok(Vec::new());
            }
            Puzzle::Garden(_) => return Err(self.refuse_garden()),
        };
        match self {
            Self::Judge => judge::write_board(out, board),
            Self::Tatham => tatham::write(out, board)?,
            Self::TathamSave => save::write(out, board, marks)?,
            Self::PuzzLink => link::write(out, board),
            Self::Pzprv3 => pzprv3::write(out, board, marks),
            Self::Janko => janko::write(out, board, marks),
            Self::Text | Self::Svg => text::write(out, board, &marks.bulbs, &marks.dots),
        }
        let mut warnings = Vec::new();
        if self == Self::Judge && board.size.rows != board.size.columns {
            warnings.push(format!(
                "the judge format holds only squares, so this {} board is padded with walls",
                board.size
            ));
        }
        let lost = match self {
            Self::Judge | Self::Tatham | Self::PuzzLink if !marks.is_empty() => "bulbs or dots",
            Self::Janko if !marks.dots.is_empty() => "dots",
            _ => return Ok(warnings),
        };
        warnings.push(format!(
            "the {self} format cannot hold {lost}, so they are left out; pzprv3, tatham-save and text can"
        ));
        Ok(warnings)
    }

    /// As [`Format::write`], for a file that holds only this puzzle.
    pub fn write_whole(self, out: &mut Vec<u8>, puzzle: &Puzzle, marks: &Marks) -> Result<Vec<String>, Error> {
        if let (Self::Judge, Puzzle::LightUp(_)) = (self, puzzle) {
            out.extend_from_slice(b"1\n");
        }
        self.write(out, puzzle, marks)
    }

    pub fn refuse_garden(self) -> Error {
        Error::usage(format!("the {self} format cannot hold a garden: it is for Light Up boards only"))
    }

    /// The blank lines between two puzzles, by which a reader can tell where the second starts.
    pub fn gap(self, above: Size, below: &Puzzle) -> &'static str {
        match (self, below) {
            (Self::Tatham | Self::PuzzLink, _) | (Self::Judge, Puzzle::LightUp(_)) => "",
            (Self::Text, _) if text::could_be_one_grid(above, below.size()) => "\n\n",
            _ => "\n",
        }
    }
}

/// Every entry of a text, with a warning counted as an error.
fn strict_entries(text: &str) -> Result<Vec<Entry>, Error> {
    let strict = |mut entry: Entry| entry.warnings.pop().map_or(Ok(entry), Err);
    Reader::new(text.as_bytes(), Hints::default())?.map(|entry| entry.and_then(strict)).collect()
}

fn only_entry(text: &str) -> Result<Entry, Error> {
    let one = <[Entry; 1]>::try_from(strict_entries(text)?);
    one.map(|[entry]| entry).map_err(|all| Error::input(format!("the text holds {} puzzles, not one", all.len())))
}

impl Puzzle {
    /// Reads all the puzzles of a text in any supported format.
    ///
    /// # Errors
    ///
    /// At the first fault in the text. Where the `bulbs` command would warn and go on, as with a link
    /// that is too short or a title line, this refuses, since it has no way to warn.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, Error> {
        Ok(strict_entries(text)?.into_iter().map(|entry| entry.puzzle).collect())
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    /// As [`Puzzle::parse_all`], for a text that holds exactly one.
    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(only_entry(text)?.puzzle)
    }
}

impl FromStr for Position {
    type Err = Error;

    /// As [`Puzzle::parse_all`], for a text that holds exactly one board, whose bulbs and dots are kept.
    fn from_str(text: &str) -> Result<Self, Error> {
        let Entry { puzzle: Puzzle::LightUp(board), marks, .. } = only_entry(text)? else {
            return Err(Error::input("this is a garden, not a Light Up board"));
        };
        Ok(Self { board, marks })
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(text.parse::<Position>()?.board)
    }
}

impl FromStr for Garden {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let Puzzle::Garden(garden) = text.parse()? else {
            return Err(Error::input("this is a Light Up board, not a garden"));
        };
        Ok(garden)
    }
}
