//! Hands a puzzle to the writer of a format, and says what the format loses.

use super::format::Format;
use super::puzzles::janko;
use super::puzzles::json::stream as json;
use super::puzzles::judge;
use super::puzzles::link;
use super::puzzles::pzprv3;
use super::puzzles::tatham::game_id as tatham;
use super::puzzles::tatham::save;
use super::puzzles::text::read as text;
use crate::base::error::Error;
use crate::base::grid::Size;
use crate::light_up::Marks;
use crate::puzzle::Puzzle;

impl Format {
    /// Writes a puzzle in any format but SVG and HTML, and returns a warning for each thing that it
    /// loses. A board in the judge's format is one case, without the number of cases.
    pub(crate) fn write(
        self,
        out: &mut Vec<u8>,
        puzzle: &Puzzle,
        marks: &Marks,
    ) -> Result<Vec<String>, Error> {
        let board = match puzzle {
            _ if self == Self::Json => {
                json::write(out, puzzle, marks);
                return Ok(Vec::new());
            }
            Puzzle::LightUp(board) => board,
            Puzzle::Garden(garden) if self == Self::Judge => {
                judge::write_garden(out, garden);
                return Ok(Vec::new());
            }
            Puzzle::Garden(_) => return Err(self.refuse_garden()),
        };
        match self {
            Self::Penpa | Self::Legup | Self::WallList | Self::Pencilbox => {
                return Err(Error::usage(format!(
                    "the {self} format can be read, but not written"
                )));
            }
            Self::Judge => judge::write_board(out, board),
            Self::Tatham => tatham::write(out, board)?,
            Self::TathamSave => save::write(out, board, marks)?,
            Self::PuzzLink => link::write(out, board),
            Self::Pzprv3 => pzprv3::write(out, board, marks),
            Self::Janko => janko::write(out, board, marks),
            Self::Text | Self::Svg | Self::Html | Self::Json => {
                text::write(out, board, &marks.bulbs, &marks.dots)
            }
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
    pub(crate) fn write_whole(
        self,
        out: &mut Vec<u8>,
        puzzle: &Puzzle,
        marks: &Marks,
    ) -> Result<Vec<String>, Error> {
        if let (Self::Judge, Puzzle::LightUp(_)) = (self, puzzle) {
            out.extend_from_slice(b"1\n");
        }
        self.write(out, puzzle, marks)
    }

    pub(crate) fn refuse_garden(self) -> Error {
        Error::usage(format!(
            "the {self} format cannot hold a garden: it is for Light Up boards only"
        ))
    }

    /// The blank lines between two puzzles, by which a reader can tell where the second starts.
    pub(crate) fn gap(self, above: Size, below: &Puzzle) -> &'static str {
        match (self, below) {
            (Self::Tatham | Self::PuzzLink | Self::Json, _) | (Self::Judge, Puzzle::LightUp(_)) => {
                ""
            }
            (Self::Text, _) if text::could_be_one_grid(above, below.size()) => "\n\n",
            _ => "\n",
        }
    }
}
