mod collections;
mod damage;
mod doubts;
mod examples;
mod properties;

use super::*;
use crate::base::error::Error;
use crate::base::grid::Size;
use crate::light_up::{Board, Marks};
use crate::puzzle::Puzzle;

fn read(bytes: &[u8], format: Option<Format>) -> Result<Vec<Entry>, Error> {
    Reader::open(
        bytes,
        Hints {
            format,
            ..Hints::default()
        },
    )?
    .collect()
}

/// A whole file for one puzzle.
fn written(format: Format, puzzle: &Puzzle, marks: &Marks) -> Result<String, Error> {
    let mut out = Vec::new();
    format.write_whole(&mut out, puzzle, marks)?;
    Ok(String::from_utf8(out).unwrap())
}

const READABLE: [Format; 8] = [
    Format::Json,
    Format::Judge,
    Format::Tatham,
    Format::TathamSave,
    Format::PuzzLink,
    Format::Pzprv3,
    Format::Janko,
    Format::Text,
];
