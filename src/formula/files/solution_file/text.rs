//! The lines and numbers of a solution file.

use crate::base::error::Error;
use crate::base::text::quoted;

/// The lines that are not blank, trimmed, each with its number.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty())
}

pub(super) fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

pub(super) fn number(line: usize, word: &str) -> Result<f64, Error> {
    match word.parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => Err(Error::at(line, format!("{} is not a number", quoted(word)))),
    }
}

/// The error for a file that ends too soon.
pub(super) fn cut_off(text: &str) -> Error {
    cut_off_at(text.lines().count().max(1))
}

pub(super) fn cut_off_at(line: usize) -> Error {
    Error::at(line, "the solution is cut off")
}
