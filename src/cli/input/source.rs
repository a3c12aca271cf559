//! Opens what the command line names: files, standard input, game IDs and links.

use std::ffi::{OsStr, OsString};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use bulbs::formats::{self, Hints};
use bulbs::text::printable;
use bulbs::{Error, Reader};

use super::incoming::Incoming;
use crate::cli::output::console::Output;
use crate::cli::output::files;

const STDIN: &str = "-";

pub(in crate::cli) struct Source {
    /// What messages and JSON call it.
    pub name: String,
    origin: Origin,
}

enum Origin {
    Stdin,
    File(PathBuf),
    /// The argument is itself the puzzle.
    Argument(String),
}

impl Source {
    /// The sources for a list of INPUTs. With none, and nothing piped in, waiting would look like a
    /// hang.
    pub fn all(inputs: &[OsString]) -> Result<Vec<Self>> {
        if !inputs.is_empty() {
            let sources = inputs.iter().zip(1..);
            return Ok(sources.map(|(input, at)| Self::puzzle(input, at)).collect());
        }
        if io::stdin().is_terminal() {
            bail!(
                "no input. Give a file, a game ID or a link, or pipe a puzzle to standard input; \
                 to type or paste one, give `-`"
            );
        }
        Ok(vec![Self::file(STDIN.as_ref())])
    }

    /// A file of that name wins over a game ID or a link.
    fn puzzle(input: &OsStr, position: usize) -> Self {
        match input.to_str() {
            Some(text) if formats::holds_puzzle(text) && !Path::new(input).exists() => Self {
                name: format!("<argument {position}>"),
                origin: Origin::Argument(text.to_owned()),
            },
            _ => Self::file(input),
        }
    }

    /// A file, or standard input for `-`.
    pub fn file(path: &OsStr) -> Self {
        files::protect(path);
        if path == STDIN {
            return Self {
                name: "<stdin>".to_owned(),
                origin: Origin::Stdin,
            };
        }
        Self {
            name: path.to_string_lossy().into_owned(),
            origin: Origin::File(path.into()),
        }
    }

    /// The length in bytes, where it can be known.
    pub fn len(&self) -> Option<u64> {
        match &self.origin {
            Origin::Stdin => None,
            Origin::File(path) => {
                let file = path.metadata().ok()?;
                file.is_file().then_some(file.len())
            }
            Origin::Argument(text) => Some(text.len() as u64),
        }
    }

    pub fn open(&self) -> Result<Box<dyn Read + Send>, Error> {
        Ok(match &self.origin {
            Origin::Stdin => Box::new(open_stdin()?),
            Origin::File(path) => Box::new(open_file(path)?),
            Origin::Argument(text) => Box::new(Cursor::new(text.clone())),
        })
    }

    pub fn reader(&self, hints: Hints) -> Result<Reader<'static>, Error> {
        Reader::open(self.open()?, hints)
    }

    /// Says once what the `reader` of this source has skipped, when it has ended.
    pub fn remark_on_skipped(&self, reader: &Reader, output: &mut Output) {
        if let Some(skipped) = reader.skipped() {
            output.remark("note", format_args!("{}: {skipped}", printable(&self.name)));
        }
    }
}

fn open_stdin() -> Result<Incoming, Error> {
    if io::stdin().is_terminal() {
        let mut output = Output::default();
        output.remark(
            "hint",
            "reading standard input; type or paste, then end with Ctrl-D",
        );
        output.flush();
    }
    Incoming::stdin().map_err(cannot_open)
}

fn open_file(path: &Path) -> Result<Incoming, Error> {
    if files::takes_the_output(path) {
        return Err(Error::usage(
            "the output goes to this file, so it cannot be an input",
        ));
    }
    Incoming::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => formats::no_such_file(&path.to_string_lossy()),
        _ => cannot_open(error),
    })
}

fn cannot_open(error: io::Error) -> Error {
    Error::input(format!("it cannot be opened: {error}"))
}

/// Adds a file's name to an error.
pub(in crate::cli) fn in_file(name: &str) -> impl Fn(Error) -> anyhow::Error {
    move |error| error.within(name).into()
}

/// A whole file that is not a puzzle.
pub(in crate::cli) fn read_text(path: &OsStr, limit: usize) -> Result<String> {
    let source = Source::file(path);
    source
        .open()
        .and_then(|file| formats::read_text(file, limit))
        .map_err(in_file(&source.name))
}
