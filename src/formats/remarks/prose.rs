//! Tells titles and comments from rows. A mistyped row must not pass as either, or it would vanish.

use crate::formats::grid::legend;
use crate::formats::input::line::Line;

/// Whether a line is made of words: it has letters that no grid uses, and more of them than cells.
pub(in crate::formats) fn is_prose(line: &Line) -> bool {
    let head = || line.bare().trim_start_matches('#').chars().take(200);
    let letters = head()
        .filter(|&c| c.is_alphabetic() && !legend::TEXT.is_cell(c))
        .count();
    letters >= 2 && letters > head().filter(|c| "._#*".contains(*c)).count()
}

pub(in crate::formats) fn is_comment(line: &Line) -> bool {
    line.bare().starts_with('#') || line.bare().starts_with("//")
}

/// Whether a line is a Markdown fence with at most a language's name, and so no part of a puzzle.
pub(in crate::formats) fn is_fence(line: &Line) -> bool {
    let is_language =
        |name: &str| name.bytes().all(|byte| byte.is_ascii_alphabetic()) && is_prose(line);
    let rest = line
        .text
        .strip_prefix("```")
        .map(|rest| rest.trim_start_matches(['`', ' ']));
    rest.is_some_and(|rest| rest.is_empty() || is_language(rest))
}
