//! What the judge promises its programs about an input file.

use std::ops::RangeInclusive;

use super::kind::PuzzleKind;

/// The most Light Up boards in a file. A garden has a file to itself.
pub(crate) const BOARDS_PER_FILE: usize = 30;
/// The doses of each colour.
pub(crate) const DOSES: RangeInclusive<usize> = 1..=5;
/// The most sites of a garden. The fewest is one for each dose.
pub(crate) const SITES: usize = 10;

/// The side of a board, which is square, or either side of a garden.
pub(crate) const fn sides(puzzle: PuzzleKind) -> RangeInclusive<usize> {
    match puzzle {
        PuzzleKind::LightUp => 1..=7,
        PuzzleKind::Garden => 2..=50,
    }
}
