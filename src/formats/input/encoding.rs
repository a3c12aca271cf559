//! Turns the bytes of a file into UTF-8.
//!
//! UTF-16 without a byte-order mark, and Windows-1252, are told here. `encoding_rs_io` detects
//! neither, and puzzles, models and results that were saved in them have opened since the first
//! release.

use std::io::{self, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::base::error::Error;

/// Decodes UTF-16, which is known by its mark or by a first character with a zero half. Other bytes
/// pass as they are.
pub(crate) fn as_utf8<'a>(
    mut source: impl Read + Send + 'a,
) -> io::Result<Box<dyn Read + Send + 'a>> {
    let mut head = Vec::new();
    source.by_ref().take(2).read_to_end(&mut head)?;
    let encoding = match head[..] {
        [0xff, 0xfe] | [1..0x80, 0] => UTF_16LE,
        [0xfe, 0xff] | [0, 1..0x80] => UTF_16BE,
        // Reading a terminal again after its end would wait for a second one.
        [] | [_] => return Ok(Box::new(Cursor::new(head))),
        _ => return Ok(Box::new(Cursor::new(head).chain(source))),
    };
    let source = EvenLength {
        source: Cursor::new(head).chain(source),
        is_odd: false,
    };
    Ok(Box::new(
        DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding))
            .build(source),
    ))
}

/// Refuses UTF-16 that is cut off after an odd byte, which the decoder would replace in silence.
struct EvenLength<R> {
    source: R,
    is_odd: bool,
}

impl<R: Read> Read for EvenLength<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = self.source.read(out)?;
        if len == 0 && self.is_odd && !out.is_empty() {
            return Err(io::Error::other(
                "the UTF-16 text ends in the middle of a character",
            ));
        }
        self.is_odd ^= len % 2 == 1;
        Ok(len)
    }
}

/// Text that is not UTF-8 is taken as Windows-1252, with each byte as the character of that number.
pub(in crate::formats) fn utf8_or_latin(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| encoding_rs::mem::decode_latin1(error.as_bytes()).into_owned())
}

/// A whole file that is not a puzzle, such as a model or an answer, decoded and with LF line ends.
///
/// # Errors
///
/// If it cannot be read, or is longer than `limit` bytes.
pub fn read_text(source: impl Read + Send, limit: usize) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let read = as_utf8(source).and_then(|text| text.take(limit as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Error::input(error.to_string()))? > limit {
        return Err(Error::input(format!(
            "it is longer than the limit of {} MiB",
            limit >> 20
        )));
    }
    let text = utf8_or_latin(bytes);
    Ok(text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " "))
}
