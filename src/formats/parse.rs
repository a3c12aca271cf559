//! Strict reading of a whole text, behind [`str::parse`].

use std::str::FromStr;

use super::entry::Entry;
use super::reader::Reader;
use crate::base::error::Error;
use crate::garden::Garden;
use crate::light_up::{Board, Position};
use crate::puzzle::Puzzle;

/// Every entry of a text, with a warning counted as an error.
fn strict_entries(text: &str) -> Result<Vec<Entry>, Error> {
    let strict = |mut entry: Entry| entry.warnings.pop().map_or(Ok(entry), Err);
    Reader::new(text.as_bytes())
        .map(|entry| entry.and_then(strict))
        .collect()
}

fn only_entry(text: &str) -> Result<Entry, Error> {
    let one = <[Entry; 1]>::try_from(strict_entries(text)?);
    one.map(|[entry]| entry)
        .map_err(|all| Error::input(format!("the text holds {} puzzles, not one", all.len())))
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads a text that holds exactly one puzzle, in any format. Where a [`Reader`] would warn and
    /// go on, as with a title line, this refuses, since it has no way to warn.
    fn from_str(text: &str) -> Result<Self, Error> {
        let entry = only_entry(text)?;
        entry.require_no_letter_for_zero()?;
        Ok(entry.puzzle)
    }
}

impl FromStr for Position {
    type Err = Error;

    /// As for a [`Puzzle`], but the text must hold a board, whose bulbs and dots are kept.
    fn from_str(text: &str) -> Result<Self, Error> {
        let Entry {
            puzzle: Puzzle::LightUp(board),
            marks,
            ..
        } = only_entry(text)?
        else {
            return Err(Error::input("this is a garden, not a Light Up board"));
        };
        Ok(Self { board, marks })
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let Puzzle::LightUp(board) = text.parse()? else {
            return Err(Error::input("this is a garden, not a Light Up board"));
        };
        Ok(board)
    }
}

impl FromStr for Garden {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let Puzzle::Garden(garden) = text.parse()? else {
            return Err(Error::input("this is a Light Up board, not a garden"));
        };
        Ok(garden)
    }
}
