//! Whole numbers with any separators between them, across lines.

use crate::base::error::Error;
use crate::base::text::quoted;
use crate::formats::input::line::{Line, is_separator};
use crate::formats::input::lines::Lines;
use crate::formats::remarks::comments;
use crate::formats::remarks::prose::is_comment;

/// Splits the first word off, unless a comment starts there.
pub(in crate::formats) fn split_word(text: &str) -> Option<(&str, &str)> {
    let is_gap = |byte: u8| is_separator(char::from(byte));
    let rest = &text[text.bytes().position(|byte| !is_gap(byte))?..];
    let word = rest.split_at(rest.bytes().position(is_gap).unwrap_or(rest.len()));
    (!rest.starts_with('#')).then_some(word)
}

pub(in crate::formats) fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let word;
        (word, text) = split_word(text)?;
        Some(word)
    })
}

/// Spreadsheets may write a whole number with zeros after a point, and NumPy writes an exponent.
pub(in crate::formats) fn parse(word: &str) -> Option<i64> {
    match word.as_bytes() {
        &[digit @ b'0'..=b'9'] => Some(i64::from(digit - b'0')),
        _ if word.contains(['e', 'E']) => word
            .parse::<f64>()
            .ok()
            .filter(|number| number.fract() == 0.0 && number.abs() < 1e9)
            .map(|number| number as i64),
        _ => match word.split_once('.') {
            Some((whole, zeros))
                if !zeros.is_empty() && zeros.bytes().all(|digit| digit == b'0') =>
            {
                whole.parse().ok()
            }
            _ => word.parse().ok(),
        },
    }
}

/// The numbers of a line that has one or two, neither negative, and nothing else.
pub(in crate::formats) fn sizes(text: &str) -> Option<Vec<usize>> {
    let sizes: Option<Vec<_>> = words(text)
        .take(3)
        .map(|word| usize::try_from(parse(word)?).ok())
        .collect();
    sizes.filter(|sizes| (1..=2).contains(&sizes.len()) && !text.contains('#'))
}

/// A place in a stream of numbers.
#[derive(Default)]
pub(in crate::formats) struct Cursor {
    line: Line,
    /// Where the unread part of the line starts.
    offset: usize,
    /// For the first comment passed that is also a row of a grid.
    pub warning: Option<Error>,
}

impl Cursor {
    /// Moves to the line of the next word. Returns false if there is none.
    pub fn advance(&mut self, lines: &mut Lines) -> Result<bool, Error> {
        while split_word(&self.line.text[self.offset..]).is_none() {
            let Some(line) = lines.next()? else {
                return Ok(false);
            };
            self.offset = if is_comment(&line) {
                line.text.len()
            } else {
                0
            };
            if self.offset > 0 && comments::is_valid_row(&line) {
                self.warning.get_or_insert_with(|| comments::skipped(&line));
            }
            lines.recycle(std::mem::replace(&mut self.line, line));
        }
        Ok(true)
    }

    /// The next number, or `None` at the end of the input.
    #[inline]
    pub fn next(&mut self, lines: &mut Lines) -> Result<Option<i64>, Error> {
        // Nearly every cell is one digit between spaces.
        let (len, number) = match self.line.text.as_bytes()[self.offset..] {
            [b' ', digit @ b'0'..=b'9', b' ', ..] => (2, i64::from(digit - b'0')),
            [b' ', b'-', digit @ b'0'..=b'9', b' ', ..] => (3, -i64::from(digit - b'0')),
            _ => return self.next_word(lines),
        };
        self.offset += len;
        Ok(Some(number))
    }

    fn next_word(&mut self, lines: &mut Lines) -> Result<Option<i64>, Error> {
        loop {
            if let Some((word, rest)) = split_word(&self.line.text[self.offset..]) {
                self.offset = self.line.text.len() - rest.len();
                let is_huge = || {
                    word.trim_start_matches('-')
                        .bytes()
                        .all(|byte| byte.is_ascii_digit())
                        && word.len() > 18
                };
                let cause = || {
                    if is_huge() {
                        "is far past any limit"
                    } else {
                        "is not a whole number"
                    }
                };
                return parse(word)
                    .map(Some)
                    .ok_or_else(|| self.error(format!("{} {}", quoted(word), cause())));
            } else if !self.advance(lines)? {
                return Ok(None);
            }
        }
    }

    /// The next number, which must be there and not be negative.
    pub fn count(
        &mut self,
        lines: &mut Lines,
        what: impl std::fmt::Display,
    ) -> Result<usize, Error> {
        let number = self
            .next(lines)?
            .ok_or_else(|| self.error(format!("the input ends before {what}")))?;
        usize::try_from(number)
            .map_err(|_| self.error(format!("{what} is {number}, which is negative")))
    }

    pub fn is_at_line_end(&self) -> bool {
        split_word(&self.line.text[self.offset..]).is_none()
    }

    /// The current line, if none of it has been read.
    pub fn fresh_line(&self) -> Option<&Line> {
        (self.offset == 0).then_some(&self.line)
    }

    pub fn line(&self) -> usize {
        self.line.number.max(1)
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::at(self.line(), cause)
    }
}
