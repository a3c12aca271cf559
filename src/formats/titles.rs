//! The lines of prose above and below a puzzle.

use super::comments;
use super::line::Line;
use super::lines::Lines;
use super::prose::{is_comment, is_prose};
use crate::base::error::{Error, counted, quoted};

/// More titles than this in a row mean that the file is not a puzzle.
const MOST_TITLES: usize = 100;

/// The lines that were passed over on the way to a puzzle.
#[derive(Default)]
pub(super) struct Titles {
    pub lines: Vec<Line>,
    /// The latest comments that may be mistyped rows, which only the width of a text grid can tell.
    pub doubtful: Vec<Line>,
    /// The number of the latest comment's line.
    pub last_comment: Option<usize>,
}

fn is_passed_over(line: &Line) -> bool {
    is_prose(line) || comments::is_worded_comment(line)
}

impl Titles {
    /// Notes a line of prose.
    pub fn add(&mut self, line: Line) -> Result<(), Error> {
        if self.lines.len() == MOST_TITLES {
            return Err(self.no_puzzle());
        } else if !is_comment(&line) {
            self.lines.push(line);
            return Ok(());
        }
        self.last_comment = Some(line.number);
        if comments::could_be_any_row(&line) {
            self.doubtful.drain(..self.doubtful.len().saturating_sub(MOST_TITLES));
            self.doubtful.push(line);
        }
        Ok(())
    }

    /// Passes over the prose at the start of `lines`, up to any line that is `wanted`.
    pub fn skip(&mut self, lines: &mut Lines, wanted: impl Fn(&Line) -> bool) -> Result<(), Error> {
        while let Some(line) = lines.next_if(|line| is_passed_over(line) && !wanted(line))? {
            self.add(line)?;
        }
        Ok(())
    }

    /// As [`Titles::skip`], if only prose is left: no later puzzle could carry its warnings.
    pub fn skip_last(&mut self, lines: &mut Lines) -> Result<(), Error> {
        let mut ahead = 0;
        while let Some(line) = lines.peek(ahead)? {
            if !is_passed_over(line) {
                return Ok(());
            }
            ahead += 1;
        }
        self.skip(lines, |_| false)
    }

    pub fn no_puzzle(&self) -> Error {
        self.lines.first().map_or_else(|| Error::at(1, "the input holds no puzzle"), unrecognised)
    }

    pub fn drain_warnings(&mut self) -> impl Iterator<Item = Error> {
        self.lines.drain(..).map(|line| skipped(&line))
    }
}

pub(super) fn skipped(title: &Line) -> Error {
    title.error(format!("skipped {} as a title", quoted(title.bare())))
}

pub(super) fn unrecognised(line: &Line) -> Error {
    line.error(format!("{} is not a game ID, a link, a grid row or the judge's numbers", quoted(line.bare())))
}

/// Lines that belong to no puzzle. However many they are, they make one warning.
#[derive(Default)]
pub(super) struct Strays {
    first: Option<Line>,
    more: usize,
}

impl Strays {
    pub fn add(&mut self, line: Line) {
        if !is_comment(&line) || comments::is_valid_row(&line) {
            self.more += usize::from(self.first.is_some());
            self.first.get_or_insert(line);
        }
    }

    pub fn warning(self, after: &str) -> Option<Error> {
        let more = if self.more == 0 { String::new() } else { format!(" and {}", counted(self.more, "more line")) };
        let ignored = |line: Line| line.error(format!("ignored {}{more} after {after}", quoted(line.bare())));
        self.first.map(ignored)
    }
}
