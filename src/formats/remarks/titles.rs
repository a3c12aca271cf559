//! The lines of prose above and below a puzzle.

use super::comments;
use super::other_rules;
use super::prose::{is_comment, is_prose};
use crate::base::error::Error;
use crate::base::text::{counted, quoted};
use crate::formats::entry::Entry;
use crate::formats::grid::legend::{Legend, cells};
use crate::formats::input::line::Line;
use crate::formats::input::lines::Lines;

/// More titles than this in a row mean that the file is not a puzzle.
const MOST_TITLES: usize = 100;
/// With the mark that starts its comment.
const WORDS_OF_A_HEADING: usize = 5;

/// The lines that were passed over on the way to a puzzle.
#[derive(Default)]
pub(in crate::formats) struct Titles {
    pub lines: Vec<Line>,
    /// The latest comments that may be mistyped rows, which only the width of a text grid can tell.
    pub doubtful: Vec<Line>,
    /// The latest titles that are not made of words, and so may be rows in a legend of their own.
    wordless: Vec<Line>,
    /// The number of the latest comment's line.
    pub last_comment: Option<usize>,
    /// What a comment says of another puzzle or a variant.
    other_rules: Option<Error>,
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
            if comments::is_wordless(&line) {
                self.wordless
                    .drain(..self.wordless.len().saturating_sub(MOST_TITLES));
                self.wordless.push(line.clone());
            }
            self.lines.push(line);
            return Ok(());
        }
        self.last_comment = Some(line.number);
        // A long comment may well mention other puzzles, but a short one is a title.
        if line
            .text
            .split_whitespace()
            .nth(WORDS_OF_A_HEADING)
            .is_none()
        {
            self.other_rules = self.other_rules.take().or_else(|| doubt_of_rules(&line));
        }
        if comments::could_be_any_row(&line) {
            self.doubtful
                .drain(..self.doubtful.len().saturating_sub(MOST_TITLES));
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
        self.lines
            .first()
            .map_or_else(|| Error::at(1, "the input holds no puzzle"), unrecognised)
    }

    /// Refuses a title that may be a row of the grid of this `width` that starts on line `start`.
    pub fn require_no_row(
        &mut self,
        start: usize,
        width: usize,
        legend: &Legend,
    ) -> Result<(), Error> {
        if let Some(row) = self
            .wordless
            .iter()
            .find(|title| cells(title).count().abs_diff(width) <= 1)
        {
            let (row_text, known) = (quoted(row.bare()), legend.describe());
            return Err(row.error(format!(
                "{row_text} looks like a row, but the cells are {known}; if it is a title, start it with `// `"
            )));
        }
        self.forget_rows_above(start);
        Ok(())
    }

    /// Keeps only the titles below a grid's start, since one of them may be the first row of the
    /// next grid.
    pub fn forget_rows_above(&mut self, start: usize) {
        self.wordless.retain(|title| title.number > start);
    }

    /// Makes the titles warnings of their puzzle, in the order of the lines.
    pub fn hand_to(&mut self, entry: &mut Entry) {
        self.lines
            .drain(..)
            .for_each(|title| skip_title(&title, entry));
        entry.doubt_rules(self.other_rules.take());
        entry.warnings.sort_by_key(Error::line);
    }
}

pub(in crate::formats) fn skip_title(title: &Line, entry: &mut Entry) {
    entry.doubt_rules(doubt_of_rules(title));
    entry
        .warnings
        .push(title.error(format!("skipped {} as a title", quoted(title.bare()))));
}

fn doubt_of_rules(line: &Line) -> Option<Error> {
    other_rules::in_title(line.bare()).map(|sign| sign.or_line(line.number))
}

pub(in crate::formats) fn unrecognised(line: &Line) -> Error {
    line.error(format!(
        "{} is not a game ID, a link, a grid row or the judge's numbers",
        quoted(line.bare())
    ))
}

/// Lines that belong to no puzzle. However many they are, they make one warning.
#[derive(Default)]
pub(in crate::formats) struct Strays {
    first: Option<Line>,
    more: usize,
    other_rules: Option<Error>,
}

impl Strays {
    pub fn add(&mut self, line: Line) {
        if !is_comment(&line) || comments::is_valid_row(&line) {
            self.other_rules = self.other_rules.take().or_else(|| doubt_of_rules(&line));
            self.more += usize::from(self.first.is_some());
            self.first.get_or_insert(line);
        }
    }

    /// Takes note of a line that is no stray, but marks the puzzle as a variant.
    pub fn mark_as_variant(&mut self, line: &Line) {
        self.other_rules = Some(line.error(other_rules::MARKED));
    }

    pub fn hand_to(self, entry: &mut Entry, after: &str) {
        let more = if self.more == 0 {
            String::new()
        } else {
            format!(" and {}", counted(self.more, "more line"))
        };
        let ignored = |line: Line| {
            line.error(format!(
                "ignored {}{more} after {after}",
                quoted(line.bare())
            ))
        };
        entry.warnings.extend(self.first.map(ignored));
        entry.doubt_rules(self.other_rules);
    }
}
