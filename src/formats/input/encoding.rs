//! Turns the bytes of a file into text.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::base::error::Error;

/// Follows a byte-order mark. Without one the bytes pass as they are, to be read as lossy UTF-8.
pub(crate) fn as_utf8(source: impl Read + Send) -> impl Read + Send {
    DecodeReaderBytesBuilder::new().build(source)
}

/// A whole file that is not a puzzle, such as a model or an answer, decoded and with LF line ends.
///
/// # Errors
///
/// If it cannot be read, or is longer than `limit` bytes.
pub fn read_text(source: impl Read + Send, limit: usize) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let read = as_utf8(source)
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes);
    if read.map_err(|error| Error::input(error.to_string()))? > limit {
        return Err(Error::input(format!(
            "it is longer than the limit of {} MiB",
            limit >> 20
        )));
    }
    Ok(String::from_utf8_lossy(&bytes)
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " "))
}
