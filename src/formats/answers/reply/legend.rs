//! Learns what a grid's symbols mean from the board that it answers.

use itertools::Itertools;

use super::mention::Unreadable;
use crate::base::error::Error;
use crate::light_up::{Board, Tile};
use crate::puzzle::Answer;

/// `B` is one too, where walls are written otherwise.
const BULBS: [char; 8] = ['*', 'L', 'O', 'o', '?', '@', '💡', '○'];
/// What stands for an empty cell, and so for a wall that was left out.
const BLANKS: [char; 4] = ['.', '_', ' ', '⬜'];

/// There is a symbol for each cell of the board.
pub(super) fn read(symbols: &[char], board: &Board) -> Result<Answer, Unreadable> {
    let cells_with = |bulb: Option<char>| {
        let cells = symbols.iter().positions(|&symbol| Some(symbol) == bulb);
        Answer::Bulbs(cells.map(|cell| board.size.cell(cell)).collect())
    };
    let is_the_judges_output = symbols.iter().all(|symbol| matches!(symbol, '0' | '1'));
    if is_the_judges_output && board.whites().next().is_some() {
        return Ok(cells_with(Some('1')));
    }

    let mut on_white = Vec::new();
    let mut on_walls = Vec::new();
    for (&symbol, &tile) in symbols.iter().zip(&board.tiles) {
        let seen = if tile == Tile::White {
            &mut on_white
        } else {
            &mut on_walls
        };
        // No legend has more, and a bound keeps the search short.
        if seen.len() < 64 && !seen.contains(&symbol) {
            seen.push(symbol);
        }
    }
    let is_bulb =
        |symbol: &char| BULBS.contains(symbol) || *symbol == 'B' && !on_walls.contains(symbol);
    let (bulbs, others): (Vec<char>, Vec<char>) = on_white.into_iter().partition(is_bulb);
    let bulb = match bulbs[..] {
        [bulb] => Some(bulb),
        [] if others.len() <= 1 => None,
        [] => {
            return Err(malformed(
                "has none of the usual symbols for a bulb: `*`, `L`, `O`, `?` or `B`",
            ));
        }
        [one, other, ..] => {
            return Err(malformed(&format!(
                "has both `{one}` and `{other}` for a bulb"
            )));
        }
    };

    // Some write `*` for a lit cell and `+` for a bulb, and others the other way round.
    let count = |wanted| symbols.iter().filter(|&&symbol| symbol == wanted).count();
    if others == ['+'] && count('*') > count('+') {
        return Err(malformed("may have `*` for a lit cell and `+` for a bulb"));
    }

    // The one symbol for an empty cell may be anything, even a digit.
    let is_empty = |symbol: char| others == [symbol] || BLANKS.contains(&symbol);
    let fits = |(&symbol, &tile): (&char, &Tile)| match tile {
        _ if is_empty(symbol) || Some(symbol) == bulb => true,
        Tile::White => !symbol.is_ascii_digit() && symbol != '#' && !on_walls.contains(&symbol),
        Tile::Wall => !symbol.is_ascii_digit() && !BULBS.contains(&symbol),
        Tile::Clue(number) => symbol
            .to_digit(10)
            .map_or(!BULBS.contains(&symbol), |digit| digit == u32::from(number)),
    };
    match symbols
        .iter()
        .zip(&board.tiles)
        .position(|cell| !fits(cell))
    {
        None => Ok(cells_with(bulb)),
        Some(cell) => {
            let cell = board.size.cell(cell);
            let cause = format!("it answers another board, which differs at {cell}");
            Ok(Answer::Invalid(Error::input(cause)))
        }
    }
}

fn malformed(cause: &str) -> Unreadable {
    Unreadable::Malformed(cause.to_owned())
}
