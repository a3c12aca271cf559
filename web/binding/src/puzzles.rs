//! Puzzles on their way between the page and the library.

use bulbs::{Cell, Error, Format, Position, Puzzle, Reader, Series, Writer, Written};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub type Reply = Result<Value, Box<dyn std::error::Error>>;

const MOST_PUZZLES: usize = 200;
const MOST_MESSAGES: usize = 8;

/// The part of the library's JSON for a puzzle that is not worked out from the rest.
#[derive(Serialize, Deserialize)]
pub struct Record {
    puzzle: String,
    grid: Value,
    green: Option<usize>,
    red: Option<usize>,
}

impl Record {
    pub fn of(written: &Written) -> Reply {
        Ok(json!(serde_json::from_str::<Self>(&written.text)?))
    }

    /// The page has no line of this text to blame.
    fn parse<T: std::str::FromStr<Err = Error>>(&self) -> Result<T, String> {
        json!(self)
            .to_string()
            .parse()
            .map_err(|error: Error| error.cause().to_owned())
    }

    pub fn puzzle(&self) -> Result<Puzzle, String> {
        self.parse()
    }

    pub fn all(records: &[Self]) -> Result<Vec<Puzzle>, String> {
        records.iter().map(Self::puzzle).collect()
    }

    pub fn position(&self) -> Result<Position, String> {
        self.parse()
    }
}

pub fn cell([row, column]: [usize; 2]) -> Cell {
    Cell::new(row, column)
}

/// A bad record among good ones is a message, as the command has it.
pub fn read(bytes: &[u8], format: Option<String>) -> Reply {
    let mut reader = format
        .map(|name| name.parse())
        .transpose()?
        .into_iter()
        .fold(Reader::new(bytes), Reader::format);
    let (mut puzzles, mut messages) = (Vec::new(), Vec::new());
    let mut is_whole = true;
    let mut is_judges_file = false;
    for entry in reader.by_ref() {
        is_whole &= entry.is_ok() && puzzles.len() < MOST_PUZZLES;
        match entry {
            Ok(_) if puzzles.len() == MOST_PUZZLES => {
                messages.insert(
                    0,
                    format!("only the first {MOST_PUZZLES} puzzles are listed"),
                );
                break;
            }
            Ok(entry) => {
                is_judges_file = entry.format() == Format::Judge && entry.position().is_some();
                messages.extend(entry.warnings().iter().map(Error::to_string));
                let unmarked = || Written::puzzle(Format::Json, entry.puzzle());
                let written = entry.position().map_or_else(unmarked, |position| {
                    Written::position(Format::Json, &position)
                })?;
                puzzles.push(json!({"line": entry.line(), "record": Record::of(&written)?}));
            }
            Err(error) => messages.push(error.to_string()),
        }
    }
    messages.splice(..0, reader.skipped());
    if messages.len() > MOST_MESSAGES {
        let more = messages.split_off(MOST_MESSAGES).len();
        messages.push(format!("and {more} more"));
    }
    Ok(
        json!({"puzzles": puzzles, "together": is_judges_file, "whole": is_whole, "messages": messages}),
    )
}

pub fn write(puzzles: &[Puzzle], format: &str) -> Reply {
    let mut writer = Writer::new(format.parse()?);
    let mut bytes = Vec::new();
    let mut warnings = Vec::new();
    for puzzle in puzzles {
        warnings.extend(writer.puzzle(&mut bytes, puzzle)?);
    }
    writer.finish(&mut bytes)?;
    Ok(json!({"text": String::from_utf8(bytes)?, "warnings": warnings}))
}

pub fn first_of(mut series: Series) -> Reply {
    let stopped = |series: &Series| series.stop().map(ToString::to_string).unwrap_or_default();
    let puzzle = series.next().ok_or_else(|| stopped(&series))??;
    Record::of(&Written::puzzle(Format::Json, &puzzle)?)
}
