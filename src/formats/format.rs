//! The formats and their names.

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
