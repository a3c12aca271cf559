//! What several formats say before the cells: the kind of puzzle, its rules and its size.

use crate::base::error::{Error, quoted};
use crate::light_up::Board;

pub(super) const VARIANT_WARNING: &str =
    "the puzzle is marked as having variant rules, which are ignored: the standard rules are used";

pub(super) fn is_light_up(name: &str) -> bool {
    ["akari", "lightup", "light up", "bijutsukan"].iter().any(|known| name.eq_ignore_ascii_case(known))
}

pub(super) fn other_puzzle(name: &str) -> String {
    format!("the puzzle is {}, not Light Up", quoted(name))
}

/// The length of a side in an ID or a link.
pub(super) fn side(text: &str) -> Result<usize, Error> {
    let limit = Board::MAX_SIDE;
    text.parse().map_err(|_| {
        Error::input(format!("{} is not a size within the limit of 1 to {limit} cells a side", quoted(text)))
    })
}
