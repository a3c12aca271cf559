//! Turns the bytes of a file into UTF-8.

use std::collections::VecDeque;
use std::io::{self, Cursor, Read};

use crate::base::error::Error;

/// Recognises UTF-16 by its mark, or by a first character with a zero half.
pub(crate) fn as_utf8<'a>(mut source: impl Read + Send + 'a) -> io::Result<Box<dyn Read + Send + 'a>> {
    let mut head = Vec::new();
    source.by_ref().take(2).read_to_end(&mut head)?;
    let unit: Option<fn([u8; 2]) -> u16> = match head[..] {
        [0xff, 0xfe] | [1..0x80, 0] => Some(u16::from_le_bytes),
        [0xfe, 0xff] | [0, 1..0x80] => Some(u16::from_be_bytes),
        // Reading a terminal again after its end would wait for a second one.
        [] | [_] => return Ok(Box::new(Cursor::new(head))),
        _ => None,
    };
    let source = Cursor::new(head).chain(source);
    Ok(match unit {
        Some(unit) => Box::new(Utf16 { source, unit, raw: Vec::new(), decoded: VecDeque::new() }),
        None => Box::new(source),
    })
}

struct Utf16<R> {
    source: R,
    unit: fn([u8; 2]) -> u16,
    /// Bytes that do not make a whole character yet.
    raw: Vec<u8>,
    decoded: VecDeque<u8>,
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.decoded.is_empty() {
            let mut block = [0; 1 << 14];
            let len = self.source.read(&mut block)?;
            if len == 0 && self.raw.is_empty() {
                break;
            } else if len == 0 {
                return Err(io::Error::other("the UTF-16 text ends in the middle of a character"));
            }
            self.raw.extend_from_slice(&block[..len]);
            let mut units: Vec<_> = self.raw.as_chunks().0.iter().copied().map(self.unit).collect();
            units.pop_if(|last| (0xd800..0xdc00).contains(last));
            self.raw.drain(..2 * units.len());
            self.decoded.extend(String::from_utf16_lossy(&units).as_bytes());
        }
        self.decoded.read(out)
    }
}

/// A whole file that is not a puzzle, such as a model or an answer, decoded and with LF line ends.
pub(crate) fn read_text(source: impl Read + Send, limit: usize) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let read = as_utf8(source).and_then(|text| text.take(limit as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Error::input(error.to_string()))? > limit {
        return Err(Error::input(format!("it is longer than the limit of {} MiB", limit >> 20)));
    }
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|error| error.as_bytes().iter().map(|&byte| char::from(byte)).collect());
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " "))
}
