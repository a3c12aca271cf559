//! One puzzle, as a task gets it.

use bulbs::formats::results::{self, About};
use bulbs::text::printable;
use bulbs::{Board, Entry, Error, Position, Puzzle};

/// A puzzle and where it came from.
#[derive(Clone, Copy)]
pub(in crate::cli) struct Item<'a> {
    pub source: &'a str,
    /// Its place in its source, from 1.
    pub index: u64,
    /// Its place among all sources, from 0.
    pub ordinal: u64,
    pub entry: &'a Entry,
    /// The threads that its task may use: its own, and those of the batch that have no job.
    pub threads: usize,
}

impl Item<'_> {
    /// The board, for a command that is for Light Up only.
    pub fn board_for(&self, command: &str) -> Result<&Board, Error> {
        match self.entry.puzzle() {
            Puzzle::LightUp(board) => Ok(board),
            _ => Err(only_light_up(command)),
        }
    }

    /// The same, with its bulbs and dots.
    pub fn position_for(&self, command: &str) -> Result<Position, Error> {
        self.entry.position().ok_or_else(|| only_light_up(command))
    }

    /// A JSON record about this puzzle.
    pub fn about<T>(&self, body: T) -> About<T> {
        let source = results::Source {
            name: self.source.to_owned(),
            index: self.index,
            line: Some(self.entry.line() as u64),
        };
        About::new(self.entry.puzzle(), source, body)
    }

    /// `file:line`
    pub fn place(&self) -> String {
        format!("{}:{}", printable(self.source), self.entry.line())
    }
}

fn only_light_up(command: &str) -> Error {
    Error::usage(format!("`{command}` is for Light Up, and this is a garden"))
}
