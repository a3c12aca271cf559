//! What several formats say before the cells: the kind of puzzle, its rules and its size.

use super::numbers;
use crate::base::error::Error;
use crate::base::text::quoted;
use crate::formats::input::lines::Lines;
use crate::formats::remarks::prose::is_comment;
use crate::light_up::Board;

/// How the refusal of another genre starts.
const OTHER_PUZZLE: &str = "the puzzle is `";

const NAMES: [&str; 4] = ["akari", "lightup", "light up", "bijutsukan"];

pub(in crate::formats) fn is_light_up(name: &str) -> bool {
    NAMES.iter().any(|known| name.eq_ignore_ascii_case(known))
}

pub(in crate::formats) fn mentions_light_up(text: &str) -> bool {
    let letters = text.to_ascii_lowercase().replace([' ', '-', '_'], "");
    NAMES.iter().any(|name| letters.contains(name))
}

/// Reads two lines of one number each, and gives the first one's line too. `None` at the end of the
/// input.
pub(in crate::formats) fn two_sides(
    lines: &mut Lines,
    names: [&str; 2],
) -> Result<Option<(usize, [usize; 2])>, Error> {
    let (mut start, mut sides) = (None, [0; 2]);
    for (side, name) in sides.iter_mut().zip(names) {
        while lines.next_if(is_comment)?.is_some() {}
        if start.is_none() && lines.peek(0)?.is_none() {
            return Ok(None);
        }
        let line = lines.expect(&format!("the number of {name}"))?;
        let Some(&[number]) = numbers::sizes(&line.text).as_deref() else {
            return Err(line.error(format!(
                "expected the number of {name} alone, not {}",
                quoted(line.bare())
            )));
        };
        (*side, start) = (number, start.or(Some(line.number)));
    }
    Ok(start.map(|start| (start, sides)))
}

pub(in crate::formats) fn other_puzzle(name: &str) -> String {
    format!("the puzzle is {}, not Light Up", quoted(name))
}

/// The genre, if that is why a puzzle was refused with [`other_puzzle`].
pub(in crate::formats) fn other_genre(error: &Error) -> Option<&str> {
    Some(
        error
            .cause()
            .strip_prefix(OTHER_PUZZLE)?
            .rsplit_once('`')?
            .0,
    )
}

/// Whether a text has the form of [`Puzzle::id`](crate::Puzzle::id). Other people's records have
/// ids of their own.
pub(in crate::formats) fn is_puzzle_id(text: &str) -> bool {
    const DIGITS: usize = 16;
    text.len() == DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// The length of a side in an ID or a link.
pub(in crate::formats) fn side(text: &str) -> Result<usize, Error> {
    let limit = Board::MAX_SIDE;
    text.parse().map_err(|_| {
        Error::input(format!(
            "{} is not a size within the limit of 1 to {limit} cells a side",
            quoted(text)
        ))
    })
}
