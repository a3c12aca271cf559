//! Either puzzle, and an answer to either.

use serde::{Deserialize, Serialize};

use crate::base::budget::Finding;
use crate::base::grid::Size;
use crate::garden::{self, Garden, Harvest, Placement};
use crate::light_up::{self, Board, Tile};

/// A puzzle of either kind. Parse one from any supported format with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Puzzle {
    /// Light Up, also called Akari.
    LightUp(Board),
    /// The flower garden.
    Garden(Garden),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum PuzzleKind {
    LightUp,
    Garden,
}

/// What an engine or a program offers as its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// The cells that hold a bulb, in row-major order.
    Bulbs(Vec<usize>),
    /// A number of flowers. Outside programs give no placement with it.
    Flowers(usize, Option<Placement>),
}

impl Answer {
    pub fn bulbs(&self) -> Option<&[usize]> {
        if let Self::Bulbs(bulbs) = self { Some(bulbs) } else { None }
    }
}

/// What an engine says, before the rules have seen it.
#[derive(Debug)]
pub(crate) struct Claim {
    pub finding: Finding<Answer>,
    /// As in [`Harvest::bound`].
    pub bound: Option<usize>,
}

impl From<Finding<Answer>> for Claim {
    fn from(finding: Finding<Answer>) -> Self {
        Self { finding, bound: None }
    }
}

impl From<Harvest> for Claim {
    fn from(Harvest { finding, bound }: Harvest) -> Self {
        Self { finding: finding.map(|(flowers, placement)| Answer::Flowers(flowers, Some(placement))), bound }
    }
}

impl Puzzle {
    pub(crate) fn kind(&self) -> PuzzleKind {
        match self {
            Self::LightUp(_) => PuzzleKind::LightUp,
            Self::Garden(_) => PuzzleKind::Garden,
        }
    }

    pub(crate) fn size(&self) -> Size {
        match self {
            Self::LightUp(board) => board.size,
            Self::Garden(garden) => garden.size,
        }
    }

    /// A hash that is the same in every format and release: 64-bit FNV-1a over the shape and cells.
    pub(crate) fn id(&self) -> String {
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        let mut feed = |byte: u8| hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        let Size { rows, columns } = self.size();
        format!("{} {rows} {columns} ", self.kind()).bytes().for_each(&mut feed);
        match self {
            Self::LightUp(board) => board.tiles.iter().copied().map(Tile::symbol).for_each(feed),
            Self::Garden(garden) => {
                format!("{} {} ", garden.greens, garden.reds).bytes().for_each(&mut feed);
                garden.ground.iter().for_each(|ground| feed(ground.digit()));
            }
        }
        format!("{hash:016x}")
    }

    /// Replays an answer by the rules, and says what is wrong with it.
    pub(crate) fn verify(&self, answer: &Answer, referee: &mut light_up::rules::Referee) -> Result<(), String> {
        match (self, answer) {
            (Self::LightUp(board), Answer::Bulbs(bulbs)) => referee.verify(board, bulbs),
            (Self::Garden(_), Answer::Flowers(_, None)) => Ok(()),
            (Self::Garden(garden), Answer::Flowers(claimed, Some(placement))) => {
                garden::rules::verify(garden, placement, Some(*claimed)).map(drop)
            }
            _ => Err("the answer belongs to the other puzzle".to_owned()),
        }
    }
}

impl From<Board> for Puzzle {
    fn from(board: Board) -> Self {
        Self::LightUp(board)
    }
}

impl From<Garden> for Puzzle {
    fn from(garden: Garden) -> Self {
        Self::Garden(garden)
    }
}
