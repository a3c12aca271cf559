//! Splits a result file into records, though a killed job may have cut one off.

use std::io::{BufRead, BufReader, Read};

use serde::de::IgnoredAny;

use crate::base::error::Error;
use crate::formats::as_utf8;

/// A line of results holds the bulbs of every contender, so it can be far longer than its puzzle.
const MAX_LINE_BYTES: u64 = 1 << 29;
const RECORD_START: &str = "{\"version\":";
/// Files that were joined keep theirs, each at the start of a line.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// Gives each record to `take`. `warn` hears of each that was cut off, and so is left out.
pub(super) fn read_records(
    file: impl Read + Send,
    mut warn: impl FnMut(Error),
    mut take: impl FnMut(&str) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut file = BufReader::new(as_utf8(file));
    let mut bytes = Vec::new();
    for number in 1.. {
        bytes.clear();
        let mut bounded = file.by_ref().take(MAX_LINE_BYTES);
        let length = bounded.read_until(b'\n', &mut bytes).map_err(Error::io)?;
        if length == 0 {
            break;
        }
        if length as u64 == MAX_LINE_BYTES {
            return Err(Error::at(
                number,
                "the line is longer than the limit of 512 MiB",
            ));
        }
        for line in String::from_utf8_lossy(&bytes).split('\r') {
            let line = line.trim_start_matches(BYTE_ORDER_MARK).trim();
            if line.is_empty() {
                continue;
            }
            let record = match Cut::of(line) {
                None => Some(line),
                Some(cut) => {
                    warn(Error::at(number, "skipped a line that is cut off"));
                    cut.next_record
                }
            };
            if let Some(record) = record {
                take(record).map_err(|error| error.or_line(number))?;
            }
        }
    }
    Ok(())
}

/// A line that a killed job left unfinished.
struct Cut<'a> {
    /// If files were then joined, the next one's first record follows without a break.
    next_record: Option<&'a str>,
}

impl<'a> Cut<'a> {
    /// `None` if the line is whole, or is broken in some other way.
    fn of(line: &'a str) -> Option<Self> {
        if !line.starts_with('{') {
            return None;
        }
        let error = serde_json::from_str::<IgnoredAny>(line).err()?;
        match line.rfind(RECORD_START) {
            Some(start @ 1..) => {
                let rest = &line[start..];
                let next_record = Self::of(rest).is_none().then_some(rest);
                Some(Self { next_record })
            }
            _ => error.is_eof().then_some(Self { next_record: None }),
        }
    }
}
