//! The symmetries of a board's walls.

use crate::base::choice::parsed_by_name;
use crate::base::grid::Size;

/// How the walls repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Symmetry {
    /// No symmetry.
    None,
    /// Left to right.
    Mirror,
    /// The same upside down.
    HalfTurn,
    /// Left to right and top to bottom.
    TwoMirrors,
    /// The same after each quarter turn; for squares.
    QuarterTurn,
}

parsed_by_name!(Symmetry);

impl Symmetry {
    /// The cells that must be walls together with `cell`.
    pub(super) fn orbit(self, size: Size, cell: usize) -> Vec<usize> {
        let (row, column) = size.position(cell);
        let (below, beside) = (size.rows - 1 - row, size.columns - 1 - column);
        let images: &[_] = match self {
            Self::None => &[],
            Self::Mirror => &[(row, beside)],
            Self::HalfTurn => &[(below, beside)],
            Self::TwoMirrors => &[(row, beside), (below, column), (below, beside)],
            Self::QuarterTurn => &[(column, below), (below, beside), (beside, row)],
        };
        let mut orbit: Vec<_> = images
            .iter()
            .map(|&image| size.index_at(image))
            .chain([cell])
            .collect();
        orbit.sort_unstable();
        orbit.dedup();
        orbit
    }
}
