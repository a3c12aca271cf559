//! Turns bytes into clean lines. No reader of a format has to know of encodings, line endings, or
//! the look-alike characters of web pages.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use super::encoding::as_utf8;
use super::line::{Line, is_separator};
use crate::base::error::Error;
use crate::formats::remarks::prose::is_fence;

/// The most text that one puzzle may take.
pub const MAX_BYTES: usize = 64 << 20;

/// The deepest that JSON or XML may be nested.
pub(in crate::formats) const MAX_NESTING: usize = 64;
/// How many of the first lines are kept, to tell what a refused input is, and the longest of them.
pub(in crate::formats) const HEAD_LINES: usize = 64;
const LONGEST_IN_HEAD: usize = 1 << 13;
const BUFFER_BYTES: usize = 1 << 16;

pub(in crate::formats) struct Lines<'a> {
    source: BufReader<Box<dyn Read + Send + 'a>>,
    ahead: VecDeque<Line>,
    /// The number of the last line that was read from the source.
    number: usize,
    after_return: bool,
    is_finished: bool,
    position: u64,
    puzzle_start: u64,
    spare: Vec<u8>,
    head: Vec<String>,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self::over(BufReader::with_capacity(
            BUFFER_BYTES,
            Box::new(as_utf8(source)),
        ))
    }

    pub fn empty() -> Self {
        Self::over(BufReader::with_capacity(0, Box::new(io::empty())))
    }

    fn over(source: BufReader<Box<dyn Read + Send + 'a>>) -> Self {
        Self {
            source,
            ahead: VecDeque::new(),
            number: 0,
            after_return: false,
            is_finished: false,
            position: 0,
            puzzle_start: 0,
            spare: Vec::new(),
            head: Vec::new(),
        }
    }

    /// Waits for the first bytes, to learn whether the source can be read at all.
    pub fn fill(&mut self) -> Result<(), Error> {
        let filled = self.source.fill_buf();
        self.is_finished = filled
            .map_err(|error| Error::input(error.to_string()))?
            .is_empty();
        Ok(())
    }

    /// Starts a new allowance of [`MAX_BYTES`].
    pub fn begin_puzzle(&mut self) {
        self.puzzle_start = self.position;
    }

    pub fn bytes_read(&self) -> u64 {
        self.position
    }

    /// The line to blame when the input ends too soon.
    pub fn last_number(&self) -> usize {
        self.number.max(1)
    }

    /// Whether reading on might have to wait for the source.
    pub fn may_block(&self) -> bool {
        self.ahead.is_empty() && self.source.buffer().len() <= usize::from(self.after_return)
    }

    /// The first lines of the input, as far as they can be had without waiting.
    pub fn head(&mut self) -> &[String] {
        while self.head.len() < HEAD_LINES
            && self.source.buffer().len() > usize::from(self.after_return)
        {
            let Ok(Some(line)) = self.read() else { break };
            self.ahead.push_back(line);
        }
        &self.head
    }

    /// The line that follows `skipped` others.
    pub fn peek(&mut self, skipped: usize) -> Result<Option<&Line>, Error> {
        while self.ahead.len() <= skipped {
            let Some(line) = self.read()? else { break };
            self.ahead.push_back(line);
        }
        Ok(self.ahead.get(skipped))
    }

    pub fn next(&mut self) -> Result<Option<Line>, Error> {
        self.ahead
            .pop_front()
            .map_or_else(|| self.read(), |line| Ok(Some(line)))
    }

    pub fn next_if(&mut self, wanted: impl FnOnce(&Line) -> bool) -> Result<Option<Line>, Error> {
        if self.peek(0)?.is_some_and(wanted) {
            self.next()
        } else {
            Ok(None)
        }
    }

    /// The next line, which must be there.
    pub fn expect(&mut self, what: &str) -> Result<Line, Error> {
        self.next()?
            .ok_or_else(|| Error::at(self.last_number(), format!("the input ends before {what}")))
    }

    /// Takes out a line that has been peeked at.
    pub fn remove(&mut self, skipped: usize) -> Option<Line> {
        self.ahead.remove(skipped)
    }

    /// Makes each `/` in the next line a line break.
    pub fn split_at_slashes(&mut self) -> Result<(), Error> {
        let Some(line) =
            self.next_if(|line| line.has_slashes() && !line.bare().starts_with("//"))?
        else {
            return Ok(());
        };
        line.pieces()
            .into_iter()
            .rev()
            .for_each(|piece| self.ahead.push_front(piece));
        Ok(())
    }

    /// Takes back a line's memory for the next one.
    pub fn recycle(&mut self, line: Line) {
        self.spare = line.text.into_bytes();
    }

    fn read(&mut self) -> Result<Option<Line>, Error> {
        let mut bytes = std::mem::take(&mut self.spare);
        for gap in 0.. {
            bytes.clear();
            if !self.read_raw(&mut bytes)? {
                break;
            } else if bytes.is_empty() {
                continue;
            }
            let mut text = clean(bytes);
            let end = text.trim_end_matches(is_separator).len();
            let tail = text.split_off(end);
            let line = Line {
                number: self.number,
                text,
                gap,
                tail,
            };
            // A Markdown fence, copied with the puzzle, counts as a blank line.
            if !line.text.is_empty() && !is_fence(&line) {
                if self.head.len() < HEAD_LINES {
                    self.head.push(
                        line.text
                            .chars()
                            .chain(line.tail.chars())
                            .take(LONGEST_IN_HEAD)
                            .collect(),
                    );
                }
                return Ok(Some(line));
            }
            bytes = line.text.into_bytes();
        }
        Ok(None)
    }

    /// Reads up to the next LF, CR or CRLF. Returns false at the end of the input.
    fn read_raw(&mut self, line: &mut Vec<u8>) -> Result<bool, Error> {
        while !self.is_finished {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other.map_err(|error| Error::at(self.number + 1, error.to_string()))?,
            };
            self.is_finished = buffer.is_empty();
            let start = usize::from(self.after_return && buffer.first() == Some(&b'\n'));
            let end = match buffer.get(start) {
                Some(b'\n' | b'\r') => Some(start),
                _ => memchr::memchr2(b'\n', b'\r', &buffer[start..]).map(|offset| start + offset),
            };
            line.extend_from_slice(&buffer[start..end.unwrap_or(buffer.len())]);
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.source.consume(used);
            self.position += used as u64;
            if self.position - self.puzzle_start > MAX_BYTES as u64 {
                return Err(Error::at(
                    self.number + 1,
                    "the text of one puzzle is longer than the limit of 64 MiB",
                ));
            } else if end.is_some() || (self.is_finished && !line.is_empty()) {
                self.number += 1;
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Replaces look-alike characters by the plain ones.
fn clean(bytes: Vec<u8>) -> String {
    let plain = |c: char| match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' | '\x1a' => None,
        '\u{2212}' | '\u{2010}'..='\u{2014}' => Some('-'),
        '\u{2018}' | '\u{2019}' | '\u{201c}' | '\u{201d}' | '«' | '»' => Some('"'),
        '×' => Some('x'),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0),
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    };
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
    if text.is_ascii() && !text.ends_with('\x1a') {
        return text;
    }
    // Inside a string of JSON, a look-alike must not become the quote that ends it.
    let (mut is_quoted, mut is_escaped) = (false, false);
    let keep_strings = |c: char| {
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        plain(c).map(|plain| {
            if is_quoted && plain != c && matches!(plain, '"' | '\\') {
                '\''
            } else {
                plain
            }
        })
    };
    text.chars().filter_map(keep_strings).collect()
}
