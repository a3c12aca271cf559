//! The formats, their names, and what each can hold.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::base::error::Error;
use crate::base::text::quoted;

/// A way to write a puzzle down. It displays and serialises as the name that the command uses, such
/// as `puzz.link`, and parses from that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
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
    /// Every format.
    pub const VARIANTS: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// The name that the command uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Judge => "judge",
            Self::Tatham => "tatham",
            Self::TathamSave => "tatham-save",
            Self::PuzzLink => "puzz.link",
            Self::Pzprv3 => "pzprv3",
            Self::Janko => "janko",
            Self::Text => "text",
            Self::Svg => "svg",
            Self::Json => "json",
            Self::Html => "html",
            Self::Penpa => "penpa",
            Self::Legup => "legup",
            Self::WallList => "xy",
            Self::Pencilbox => "pencilbox",
        }
    }

    /// One line about it, for a menu or a help text.
    pub fn description(self) -> &'static str {
        match self {
            Self::Judge => "The numbers of Baekjoon 13200 or 18809",
            Self::Tatham => "A game ID of Simon Tatham's Light Up",
            Self::TathamSave => "A save file of that game, which can hold bulbs",
            Self::PuzzLink => "A link to puzz.link",
            Self::Pzprv3 => "A file of puzz.link, which can hold bulbs",
            Self::Janko => "A grid of janko.at or puzzlekit",
            Self::Text => "A plain grid: . white, # wall, 0-4 clue, * bulb, + dot",
            Self::Svg => "A picture; for output only",
            Self::Json => "One object a line, as encoders get it",
            Self::Html => "A booklet to print, with solutions; for output only",
            Self::Penpa => "A link of the Penpa+ editor",
            Self::Legup => "An XML file of LEGUP",
            Self::WallList => "The columns, the rows, and each wall as: column row value",
            Self::Pencilbox => "A file of Pencilbox",
        }
    }

    /// Whether a [`Writer`](crate::Writer) can write it.
    pub fn is_writable(self) -> bool {
        !matches!(
            self,
            Self::Penpa | Self::Legup | Self::WallList | Self::Pencilbox
        )
    }

    /// Whether it can hold a player's bulbs.
    pub fn holds_bulbs(self) -> bool {
        !matches!(
            self,
            Self::Judge | Self::Tatham | Self::PuzzLink | Self::WallList
        )
    }

    /// Whether it can hold a player's dots.
    pub fn holds_dots(self) -> bool {
        self.holds_bulbs() && self != Self::Janko
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Format {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let found = Self::VARIANTS.iter().find(|format| format.name() == text);
        found.copied().ok_or_else(|| {
            Error::usage(format!(
                "{} is not a format; the formats are {}",
                quoted(text),
                Self::VARIANTS.iter().join(", ")
            ))
        })
    }
}
