//! Tells titles and comments from rows. A mistyped row must not pass as either, or it would vanish.

use super::lines::{Line, Lines};
use super::text;
use crate::base::error::{Error, quoted};

/// More titles than this in a row mean that the file is not a puzzle.
const MOST_TITLES: usize = 100;

/// Whether a line is made of words: it has letters that no grid uses, and more of them than cells.
pub(super) fn is_prose(line: &Line) -> bool {
    let head = || line.bare().trim_start_matches('#').chars().take(200);
    let letters = head().filter(|&c| c.is_alphabetic() && !text::LEGEND.is_cell(c)).count();
    letters >= 2 && letters > head().filter(|c| "._#*".contains(*c)).count()
}

pub(super) fn is_comment(line: &Line) -> bool {
    line.bare().starts_with('#') || line.bare().starts_with("//")
}

/// Whether a line is a Markdown fence with at most a language's name, and so no part of a puzzle.
pub(super) fn is_fence(line: &Line) -> bool {
    let is_language = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphabetic()) && is_prose(line);
    let rest = line.text.strip_prefix("```").map(|rest| rest.trim_start_matches(['`', ' ']));
    rest.is_some_and(|rest| rest.is_empty() || is_language(rest))
}

/// The lines that were passed over on the way to a puzzle.
#[derive(Default)]
pub(super) struct Titles(pub Vec<Line>);

impl Titles {
    /// Notes a line of prose. Comments need no mention.
    pub fn add(&mut self, line: Line) -> Result<(), Error> {
        if self.0.len() == MOST_TITLES {
            return Err(self.no_puzzle());
        } else if !is_comment(&line) {
            self.0.push(line);
        }
        Ok(())
    }

    /// Passes over the prose at the start of `lines`, up to any line that is `wanted`.
    pub fn skip(&mut self, lines: &mut Lines, wanted: impl Fn(&Line) -> bool) -> Result<(), Error> {
        while let Some(line) = lines.next_if(|line| is_prose(line) && !wanted(line))? {
            self.add(line)?;
        }
        Ok(())
    }

    pub fn no_puzzle(&self) -> Error {
        self.0.first().map_or_else(|| Error::at(1, "the input holds no puzzle"), unrecognised)
    }

    pub fn drain_warnings(&mut self) -> impl Iterator<Item = Error> {
        self.0.drain(..).map(|line| line.error(format!("skipped {} as a title", quoted(line.bare()))))
    }
}

pub(super) fn unrecognised(line: &Line) -> Error {
    line.error(format!("{} is not a game ID, a link, a grid row or the judge's numbers", quoted(line.bare())))
}
