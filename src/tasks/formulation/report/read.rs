//! Splits a result file into lines, though a killed job may have cut one off.

use std::io::{BufRead, BufReader, Read};

use super::sweep::Sweep;
use crate::base::error::Error;
use crate::formats::as_utf8;

/// A line of results holds the bulbs of every contender, so it can be far longer than its puzzle.
const MAX_LINE_BYTES: u64 = 1 << 29;

impl Sweep {
    /// Takes a result file. `warn` hears of each line that was cut off, and so is left out.
    ///
    /// # Errors
    ///
    /// At the first line that is not a result, or is of a later version.
    pub fn read(
        &mut self,
        file: impl Read + Send,
        mut warn: impl FnMut(Error),
    ) -> Result<(), Error> {
        let mut file = BufReader::new(as_utf8(file).map_err(Error::io)?);
        let mut bytes = Vec::new();
        for number in 1.. {
            bytes.clear();
            match file
                .by_ref()
                .take(MAX_LINE_BYTES)
                .read_until(b'\n', &mut bytes)
                .map_err(Error::io)? as u64
            {
                0 => break,
                MAX_LINE_BYTES => {
                    return Err(Error::at(
                        number,
                        "the line is longer than the limit of 512 MiB",
                    ));
                }
                _ => {}
            }
            let text = String::from_utf8_lossy(&bytes);
            for line in text
                .split('\r')
                .map(|line| line.trim_start_matches('\u{feff}').trim())
                .filter(|line| !line.is_empty())
            {
                if let Some(whole) = after_cut(line) {
                    warn(Error::at(number, "skipped a line that is cut off"));
                    whole
                        .map_or(Ok(()), |whole| self.add(whole))
                        .map_err(|error| error.or_line(number))?;
                } else {
                    self.add(line).map_err(|error| error.or_line(number))?;
                }
            }
        }
        Ok(())
    }
}

/// `None` unless a killed job cut this line off. If files were then joined, the next one's first
/// line follows without a break, and is given.
fn after_cut(line: &str) -> Option<Option<&str>> {
    let error = serde_json::from_str::<serde::de::IgnoredAny>(line)
        .err()
        .filter(|_| line.starts_with('{'))?;
    match line.rfind("{\"version\":") {
        Some(start @ 1..) => Some(Some(&line[start..]).filter(|rest| after_cut(rest).is_none())),
        _ => error.is_eof().then_some(None),
    }
}
