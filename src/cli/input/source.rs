//! Opens what the command line names: files, standard input, game IDs and links.

use std::ffi::{OsStr, OsString};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;

use anyhow::{Result, bail};

use super::incoming::Incoming;
use crate::cli::console::{Output, located};
use crate::cli::files;
use bulbs::Error;
use bulbs::formats::results::{self, About};
use bulbs::formats::{self, Entry, Hints, Reader};
use bulbs::text::{counted, printable};
use bulbs::{Board, Position, Puzzle};

const STDIN: &str = "-";

pub(in crate::cli) struct Source {
    /// What messages and JSON call it.
    pub name: String,
    place: Place,
}

enum Place {
    Stdin,
    File(OsString),
    Argument(String),
}

/// Adds a file's name to an error.
pub(in crate::cli) fn in_file(name: &str) -> impl Fn(Error) -> anyhow::Error {
    move |error| error.within(name).into()
}

fn is_a_link(text: &str) -> bool {
    let has_query = text
        .split_once('?')
        .is_some_and(|(page, query)| page.contains('/') && query.contains('='));
    text.contains("://") || text.starts_with("www.") || has_query
}

impl Source {
    /// The sources for a list of INPUTs. With none, and nothing piped in, waiting would look like a
    /// hang.
    pub fn all(inputs: &[OsString]) -> Result<Vec<Self>> {
        if inputs.is_empty() && io::stdin().is_terminal() {
            bail!(
                "no input. Give a file, a game ID or a link, or pipe a puzzle to standard input; to type or paste one, give `-`"
            );
        } else if inputs.is_empty() {
            return Ok(vec![Self::file(STDIN.as_ref())]);
        }
        Ok((1..)
            .zip(inputs)
            .map(|(position, input)| Self::puzzle(input, position))
            .collect())
    }

    fn puzzle(input: &OsStr, position: usize) -> Self {
        match input
            .to_str()
            .filter(|text| formats::holds_puzzle(text) && !Path::new(input).exists())
        {
            Some(text) => Self {
                name: format!("<argument {position}>"),
                place: Place::Argument(text.to_owned()),
            },
            None => Self::file(input),
        }
    }

    pub fn file(path: &OsStr) -> Self {
        files::protect(path);
        if path == STDIN {
            return Self {
                name: "<stdin>".to_owned(),
                place: Place::Stdin,
            };
        }
        Self {
            name: path.to_string_lossy().into_owned(),
            place: Place::File(path.to_owned()),
        }
    }

    /// The length in bytes, where it can be known.
    pub fn len(&self) -> Option<u64> {
        match &self.place {
            Place::Stdin => None,
            Place::File(path) => std::fs::metadata(path)
                .ok()
                .filter(|file| file.is_file())
                .map(|file| file.len()),
            Place::Argument(text) => Some(text.len() as u64),
        }
    }

    pub fn open(&self) -> Result<Box<dyn Read + Send>, Error> {
        match &self.place {
            Place::Stdin => {
                if io::stdin().is_terminal() {
                    let mut output = Output::default();
                    output.remark(
                        "hint",
                        "reading standard input; type or paste, then end with Ctrl-D",
                    );
                    output.flush();
                }
                Ok(Box::new(Incoming::stdin().map_err(Error::io)?))
            }
            Place::File(path) if files::takes_the_output(path.as_ref()) => Err(Error::usage(
                "the output goes to this file, so it cannot be an input",
            )),
            Place::File(path) => match Incoming::open(path.as_ref()) {
                Ok(file) => Ok(Box::new(file)),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    if let Some(link) = path.to_str().filter(|text| is_a_link(text)) {
                        return Err(formats::unknown_link(link));
                    }
                    let is_grid = path.to_str().is_some_and(formats::could_be_a_grid);
                    let hint = if is_grid {
                        "; to give a typed grid, pipe it to standard input"
                    } else {
                        ""
                    };
                    let task = path
                        .to_str()
                        .and_then(formats::task_string)
                        .map(|advice| format!("; {advice}"));
                    Err(Error::input(format!(
                        "there is no such file{}",
                        task.as_deref().unwrap_or(hint)
                    )))
                }
                Err(error) => Err(Error::input(format!("it cannot be opened: {error}"))),
            },
            Place::Argument(text) => Ok(Box::new(Cursor::new(text.clone()))),
        }
    }

    pub fn reader(&self, hints: Hints) -> Result<Reader<'static>, Error> {
        Reader::with_hints(self.open()?, hints)
    }

    /// Says once what the `reader` of this source has skipped, when it has ended.
    pub fn remark_on_skipped(&self, reader: &Reader, output: &mut Output) {
        if let Some(skipped) = reader.skipped() {
            output.remark("note", format_args!("{}: {skipped}", printable(&self.name)));
        }
    }
}

/// The puzzles of one INPUT, for a command that needs them all at once.
pub(in crate::cli) struct Loaded {
    pub name: String,
    pub entries: Vec<Entry>,
}

impl Loaded {
    pub fn read(input: Option<&OsString>, hints: Hints, output: &mut Output) -> Result<Self> {
        let source = Source::all(input.map_or(&[], std::slice::from_ref))?.remove(0);
        let mut reader = source.reader(hints).map_err(in_file(&source.name))?;
        let entries: Vec<_> = reader
            .by_ref()
            .collect::<Result<_, _>>()
            .map_err(in_file(&source.name))?;
        source.remark_on_skipped(&reader, output);
        for warning in entries.iter().flat_map(|entry| &entry.warnings) {
            output.remark("warning", located(&source.name, warning));
        }
        Ok(Self {
            name: source.name,
            entries,
        })
    }

    pub fn item(&self, index: usize) -> Item<'_> {
        Item {
            source: &self.name,
            index: index as u64 + 1,
            ordinal: index as u64,
            entry: &self.entries[index],
            threads: 1,
        }
    }

    pub fn only(&self) -> Result<Item<'_>> {
        match self.entries.len() {
            1 => Ok(self.item(0)),
            all => bail!(
                "{} holds {}, and this command takes one",
                printable(&self.name),
                counted(all, "puzzle")
            ),
        }
    }
}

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
        match &self.entry.puzzle {
            Puzzle::LightUp(board) => Ok(board),
            Puzzle::Garden(_) => Err(Error::usage(format!(
                "`{command}` is for Light Up, and this is a garden"
            ))),
        }
    }

    pub fn position_for(&self, command: &str) -> Result<Position, Error> {
        Ok(Position {
            board: self.board_for(command)?.clone(),
            marks: self.entry.marks.clone(),
        })
    }

    /// A JSON record about this puzzle.
    pub fn about<T>(&self, body: T) -> About<T> {
        let source = results::Source {
            name: self.source.to_owned(),
            index: self.index,
            line: Some(self.entry.line as u64),
        };
        About::new(&self.entry.puzzle, source, body)
    }

    /// `file:line`
    pub fn place(&self) -> String {
        format!("{}:{}", printable(self.source), self.entry.line)
    }
}

/// A whole file that is not a puzzle.
pub(in crate::cli) fn read_text(path: &OsStr, limit: usize) -> Result<String> {
    let source = Source::file(path);
    source
        .open()
        .and_then(|file| formats::read_text(file, limit))
        .map_err(in_file(&source.name))
}
