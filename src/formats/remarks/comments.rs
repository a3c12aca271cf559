//! A text grid's wall is `#`, which also starts a comment. This tells the two apart, so that a
//! mistyped row does not vanish.

use itertools::Itertools;

use super::prose::{is_comment, is_prose};
use crate::base::error::Error;
use crate::base::text::quoted;
use crate::formats::grid::legend::{TEXT, cells};
use crate::formats::input::line::{Line, is_separator};

/// The cells that words seldom have in them.
const SIGNS: [char; 5] = ['.', '_', '#', '*', '+'];

const PUNCTUATION: [char; 3] = [':', '!', '?'];

fn words(line: &Line) -> impl Iterator<Item = &str> {
    line.text
        .split(is_separator)
        .filter(|word| !word.is_empty())
}

/// What follows the `#` signs at the start, up to a space.
fn attached(line: &Line) -> &str {
    words(line)
        .next()
        .filter(|word| word.starts_with('#'))
        .unwrap_or_default()
        .trim_start_matches('#')
}

fn is_single(word: &str) -> bool {
    word.chars().nth(1).is_none()
}

/// Whether it is mostly single cells, as `# B B .` and `#BB . 2` are.
fn is_spaced_out(line: &Line) -> bool {
    let rest = || words(line).skip(1);
    let (singles, longer) = (
        rest().filter(|word| is_single(word)).count(),
        rest().filter(|word| !is_single(word)).count(),
    );
    let has_white = rest().any(|word| word.starts_with(['.', '_']));
    let has_sign = rest().any(|word| is_single(word) && word.contains(SIGNS));
    let is_mostly_cells =
        has_white && (longer <= 2 || singles >= longer) || has_sign && singles > longer;
    line.bare().starts_with('#') && (is_mostly_cells || longer == 0 && singles > 1)
}

/// Whether it is spelled like `easy`, `Puzzle` or `TODO:`.
fn is_word(text: &str) -> bool {
    let text = text.trim_end_matches(PUNCTUATION);
    let has_one_case =
        !text.chars().skip(1).any(char::is_uppercase) || !text.chars().any(char::is_lowercase);
    let has_vowel =
        !text.is_ascii() || text.to_lowercase().contains(['a', 'e', 'i', 'o', 'u', 'y']);
    text.chars().nth(2).is_some()
        && text.chars().all(char::is_alphabetic)
        && has_one_case
        && has_vowel
}

/// Whether a title is single symbols, as `B W W` is, or one string that is no word, as `BWW` is and
/// `Puzzle7` is not.
pub(in crate::formats) fn is_wordless(line: &Line) -> bool {
    match words(line).exactly_one() {
        Ok(only) => !only.split(|c: char| !c.is_alphabetic()).any(is_word),
        Err(_) => words(line).all(is_single),
    }
}

/// Whether a line is no valid row, and starts as a comment does.
pub(in crate::formats) fn is_worded_comment(line: &Line) -> bool {
    line.bare().starts_with("//") || is_comment(line) && is_prose(line)
}

/// Whether such a comment has cells where its words should start.
pub(in crate::formats) fn starts_with_cells(line: &Line) -> bool {
    attached(line).contains(SIGNS) || is_spaced_out(line)
}

/// Whether such a comment may be a mistyped row of a grid of some width.
pub(in crate::formats) fn could_be_any_row(line: &Line) -> bool {
    !attached(line).is_empty() || is_spaced_out(line)
}

/// Whether such a comment may be a mistyped row of a grid of this width.
pub(in crate::formats) fn could_be_row(line: &Line, width: usize) -> bool {
    let first = words(line).next().unwrap_or_default();
    let (len, valid) = (
        first.chars().count(),
        first.chars().filter(|&c| TEXT.is_cell(c)).count(),
    );
    // A slip of the hand adds or loses only a few characters.
    let is_near = |len: usize| (width.saturating_sub(3)..=width + 4).contains(&len);
    if is_spaced_out(line) {
        is_near(words(line).count())
    } else if is_word(attached(line)) {
        let unpunctuated = first.trim_end_matches(PUNCTUATION).chars().count();
        words(line).count() == 1 && ((unpunctuated..=len).contains(&width) || valid >= width)
    } else {
        !attached(line).is_empty()
            && (is_near(cells(line).count()) || valid + 1 >= width && starts_with_cells(line))
    }
}

/// Whether a comment in a file of another format is also a text grid's row with a white cell, such
/// as `#..0#`.
pub(in crate::formats) fn is_valid_row(line: &Line) -> bool {
    let is_one_word = words(line).nth(1).is_none();
    let has_white = if is_one_word {
        attached(line).contains('.')
    } else {
        is_spaced_out(line) && line.text.contains('.')
    };
    has_white
        && line
            .bare()
            .chars()
            .all(|c| TEXT.is_cell(c) || is_separator(c) || c == '/')
}

/// The warning for a comment that looks like cells, but cannot be a row of its puzzle.
pub(in crate::formats) fn skipped(line: &Line) -> Error {
    line.error(format!("skipped {} as a comment", quoted(line.bare())))
}

pub(in crate::formats) fn ambiguous(line: &Line) -> Error {
    line.error(format!(
        "{} could be a comment or a mistyped row; start a comment with `// `",
        quoted(line.bare())
    ))
}
