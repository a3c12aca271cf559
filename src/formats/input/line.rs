//! One line of input, and what may stand between its cells or numbers.

use crate::base::error::Error;

/// What a spreadsheet puts between its cells.
pub(in crate::formats) const FIELD_ENDS: [char; 3] = [',', ';', '\t'];

/// Whether a character can stand between cells or numbers.
pub(in crate::formats) fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';' | '"' | '\'' | '\x0b' | '\x0c')
}

/// A line that is not blank, without the separators at its end.
#[derive(Clone, Debug, Default)]
pub(in crate::formats) struct Line {
    pub number: usize,
    pub text: String,
    /// The blank lines just before it.
    pub gap: usize,
    /// The separators at its end.
    pub tail: String,
}

impl Line {
    /// Whether it ended in a comma, a semicolon or a tab.
    pub fn ends_in_empty_field(&self) -> bool {
        self.tail.contains(FIELD_ENDS)
    }

    /// The text without the separators at its start either.
    pub fn bare(&self) -> &str {
        self.text.trim_start_matches(is_separator)
    }

    /// Whether it has a `/`, and something for that to end.
    pub fn has_slashes(&self) -> bool {
        self.text.contains('/') && self.text.contains(|c| c != '/' && !is_separator(c))
    }

    /// The lines that it would be with a line break for each `/`, up to more than any grid can
    /// need.
    pub fn pieces(&self) -> Vec<Self> {
        const MOST_PIECES: usize = 4100;
        let pieces = self
            .text
            .splitn(MOST_PIECES, '/')
            .map(|piece| piece.trim_matches(is_separator));
        let line = |(index, piece): (usize, &str)| Self {
            text: piece.to_owned(),
            gap: if index == 0 { self.gap } else { 0 },
            number: self.number,
            tail: self.tail.clone(),
        };
        pieces
            .filter(|piece| !piece.is_empty())
            .enumerate()
            .map(line)
            .collect()
    }

    /// Adds it to the lines before it, as it stood below them.
    pub fn append_to(&self, text: &mut String) {
        text.extend(["\n".repeat(self.gap + 1).as_str(), &self.text, &self.tail]);
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::at(self.number, cause)
    }
}
