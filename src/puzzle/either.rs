//! A puzzle of either kind.

use super::kind::PuzzleKind;
use crate::base::error::Error;
use crate::base::grid::Size;
use crate::garden::Garden;
use crate::light_up::{Board, Objective, Tile};

/// A puzzle of either kind. Parse one from any supported format with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Puzzle {
    /// Light Up, also called Akari.
    LightUp(Board),
    /// The flower garden.
    Garden(Garden),
}

impl Puzzle {
    /// Which of the puzzles this is.
    pub fn kind(&self) -> PuzzleKind {
        match self {
            Self::LightUp(_) => PuzzleKind::LightUp,
            Self::Garden(_) => PuzzleKind::Garden,
        }
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        match self {
            Self::LightUp(board) => board.size,
            Self::Garden(garden) => garden.size,
        }
    }

    pub(crate) fn require_takes(&self, objective: Objective) -> Result<(), Error> {
        if objective != Objective::Any && self.kind() == PuzzleKind::Garden {
            let cause = "a garden always asks for the most flowers";
            return Err(Error::usage(format!(
                "the objective `{objective}` is for Light Up; {cause}"
            )));
        }
        Ok(())
    }

    /// A hash that is the same in every format and release: 64-bit FNV-1a over the shape and cells,
    /// as 16 hexadecimal digits.
    pub fn id(&self) -> String {
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        let mut feed = |byte: u8| hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        let Size { rows, columns } = self.size();
        format!("{} {rows} {columns} ", self.kind())
            .bytes()
            .for_each(&mut feed);
        match self {
            Self::LightUp(board) => board.tiles.iter().copied().map(Tile::symbol).for_each(feed),
            Self::Garden(garden) => {
                format!("{} {} ", garden.greens, garden.reds)
                    .bytes()
                    .for_each(&mut feed);
                garden.ground.iter().for_each(|ground| feed(ground.digit()));
            }
        }
        format!("{hash:016x}")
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
