//! The formats and their names.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::base::error::Error;
use crate::base::text::quoted;

/// A way to write a puzzle down. It displays as the name that the command uses, such as
/// `puzz.link`, and parses from that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The numbers of problem 13200 (Light Up) or 18809 (the garden) of the Baekjoon Online Judge.
    Judge,
    /// A game ID of Simon Tatham's Light Up, such as `5x3:0a2gBb0B`.
    Tatham,
    /// A save file of that game, which can hold bulbs.
    TathamSave,
    /// A link to puzz.link.
    PuzzLink,
    /// A file of puzz.link, which can hold bulbs.
    Pzprv3,
    /// A grid of janko.at or puzzlekit.
    Janko,
    /// A plain grid: `.` white, `#` wall, `0` to `4` clue, `*` bulb, `+` dot.
    Text,
    /// A picture, which can be written but not read.
    Svg,
    /// One JSON object a line, with the runs and clues worked out. It holds either puzzle.
    Json,
    /// A page to print, with the solutions at the end. It can be written but not read.
    Html,
    /// A link of the Penpa+ editor. This and the following can be read but not written.
    Penpa,
    /// An XML file of LEGUP.
    Legup,
    /// A list of walls by column and row, as university assignments have it. Its name is `xy`.
    WallList,
    /// A file of Pencilbox.
    Pencilbox,
}

impl Format {
    /// Each format with its name and its line in the command's help, in the order of the variants.
    pub(crate) const ALL: [(Self, &str, &str); 14] = [
        (
            Self::Judge,
            "judge",
            "The numbers of Baekjoon 13200 or 18809",
        ),
        (
            Self::Tatham,
            "tatham",
            "A game ID of Simon Tatham's Light Up",
        ),
        (
            Self::TathamSave,
            "tatham-save",
            "A save file of that game, which can hold bulbs",
        ),
        (Self::PuzzLink, "puzz.link", "A link to puzz.link"),
        (
            Self::Pzprv3,
            "pzprv3",
            "A file of puzz.link, which can hold bulbs",
        ),
        (Self::Janko, "janko", "A grid of janko.at or puzzlekit"),
        (
            Self::Text,
            "text",
            "A plain grid: . white, # wall, 0-4 clue, * bulb, + dot",
        ),
        (Self::Svg, "svg", "A picture; for output only"),
        (Self::Json, "json", "One object a line, as encoders get it"),
        (
            Self::Html,
            "html",
            "A booklet to print, with solutions; for output only",
        ),
        (Self::Penpa, "penpa", "A link of the Penpa+ editor"),
        (Self::Legup, "legup", "An XML file of LEGUP"),
        (
            Self::WallList,
            "xy",
            "The columns, the rows, and each wall as: column row value",
        ),
        (Self::Pencilbox, "pencilbox", "A file of Pencilbox"),
    ];

    #[cfg(feature = "cli")]
    pub(crate) fn is_only_read(self) -> bool {
        matches!(
            self,
            Self::Penpa | Self::Legup | Self::WallList | Self::Pencilbox
        )
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::ALL[*self as usize].1)
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::ALL
            .iter()
            .find(|(_, name, _)| *name == text)
            .map(|&(format, ..)| format)
            .ok_or_else(|| {
                let names = Self::ALL.iter().map(|(_, name, _)| name).join(", ");
                Error::usage(format!(
                    "{} is not a format; the formats are {names}",
                    quoted(text)
                ))
            })
    }
}
