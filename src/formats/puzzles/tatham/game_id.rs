//! Game IDs of Simon Tatham's Light Up: `WIDTHxHEIGHT`, options that do not affect the grid, `:`,
//! cells.

use std::io::Write;

use crate::base::error::Error;
use crate::base::text::{counted, quoted};
use crate::formats::grid::header;
use crate::formats::puzzles::text::read as text;
use crate::light_up::{Board, Tile};

const LONGEST_GAP: usize = 26;

/// Splits a leading number off.
fn number(text: &str) -> Option<(&str, &str)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    (digits > 0).then(|| text.split_at(digits))
}

fn dimensions(text: &str) -> Option<(&str, &str, &str)> {
    let (width, rest) = number(text)?;
    let (height, rest) = number(rest.strip_prefix(['x', 'X'])?)?;
    Some((width, height, rest))
}

/// Whether a word is meant as a game ID. One that stands `alone` on its line needs less to count.
pub(in crate::formats) fn resembles_id(word: &str, alone: bool) -> bool {
    let Some((.., rest)) = dimensions(word) else {
        return alone
            && number(word).is_some()
            && word.contains(':')
            && word.contains(char::is_alphabetic);
    };
    // `1x2#30` could be a row of a text grid, but a seed ID has other letters or digits somewhere.
    let is_no_row = rest.contains(|c: char| c.is_alphanumeric() && !text::LEGEND.is_cell(c))
        || word.contains(['5', '6', '7', '8', '9']);
    match rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric()) {
        "" => alone && is_no_row && !rest.is_empty(),
        ":" => alone,
        tail => tail.starts_with(':') || tail.starts_with('#') && is_no_row,
    }
}

/// Reads an ID into `board`, whose memory is reused.
pub(in crate::formats) fn read(id: &str, board: &mut Board) -> Result<(), Error> {
    let (parameters, body) = match id
        .bytes()
        .position(|byte| matches!(byte, b':' | b'#'))
        .map(|at| id.split_at(at))
    {
        Some((parameters, body)) if body.starts_with(':') => (parameters, &body[1..]),
        Some(_) => {
            let seed = if id.len() < 80
                && id
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || byte == b'#')
            {
                id
            } else {
                "ID"
            };
            return Err(Error::input(format!(
                "this is a seed ID, which holds no grid; get the game ID with `sgt-lightup --generate 1 '{seed}'`"
            )));
        }
        None => {
            return Err(Error::input(format!(
                "{} is not a game ID: it has no `:` before the cells",
                quoted(id)
            )));
        }
    };
    let Some((width, height, _)) = dimensions(parameters) else {
        return Err(Error::input(format!(
            "a game ID starts with WIDTHxHEIGHT, not {}",
            quoted(parameters)
        )));
    };
    board.size = Board::checked_size(header::side(height)?, header::side(width)?)?;
    let area = board.size.area();
    board.tiles.clear();
    board.tiles.resize(area, Tile::White);
    let mut cells = 0;
    for (offset, byte) in body.bytes().enumerate() {
        let (tile, len) = match (byte, Tile::clue(byte)) {
            (b'a'..=b'z', _) => (Tile::White, usize::from(byte - b'a') + 1),
            (b'B', _) => (Tile::Wall, 1),
            (_, Some(clue)) => (clue, 1),
            _ => {
                let (bad, at) = (
                    quoted(&body[offset..].chars().take(1).collect::<String>()),
                    parameters.len() + offset + 2,
                );
                return Err(Error::input(format!(
                    "{bad}, character {at} of the game ID, is not one of a-z, B and 0-4"
                )));
            }
        };
        if let Some(slot) = board.tiles.get_mut(cells) {
            *slot = tile;
        }
        cells += len;
    }
    if cells != area {
        return Err(Error::input(format!(
            "the game ID has {}, but {width}x{height} needs {area}",
            counted(cells, "cell")
        )));
    }
    Ok(())
}

/// The doubt that the settings of a valid ID raise. An ID does not name its game, and Loopy's
/// `7x7t0:` has the same cells.
pub(in crate::formats) fn doubt_of_game(id: &str) -> Option<Error> {
    let (.., settings) = dimensions(id.split_once(':')?.0)?;
    // The share of walls, the symmetry, and the difficulty in its old and new spelling.
    let is_ours = |c: char| c.is_ascii_digit() || "bsrd".contains(c.to_ascii_lowercase());
    (!settings.chars().all(is_ours)).then(|| {
        Error::input(format!(
            "the settings {} are those of another of Tatham's games",
            quoted(settings)
        ))
    })
}

/// The two halves of an ID.
pub(in crate::formats) fn describe(board: &Board) -> Result<(String, String), Error> {
    if board.size.rows < 2 || board.size.columns < 2 {
        return Err(Error::usage(format!(
            "Tatham's game needs at least 2 cells a side, and this board is {}",
            board.size
        )));
    }
    let mut body = String::new();
    for run in board.tiles.chunk_by(|a, b| *a == Tile::White && a == b) {
        match run[0] {
            Tile::White => body.extend(
                run.chunks(LONGEST_GAP)
                    .map(|gap| char::from(b'a' + gap.len() as u8 - 1)),
            ),
            Tile::Wall => body.push('B'),
            clue => body.push(char::from(clue.symbol())),
        }
    }
    Ok((format!("{}x{}", board.size.columns, board.size.rows), body))
}

pub(in crate::formats) fn write(out: &mut Vec<u8>, board: &Board) -> Result<(), Error> {
    let (parameters, body) = describe(board)?;
    let _ = writeln!(out, "{parameters}:{body}");
    Ok(())
}
