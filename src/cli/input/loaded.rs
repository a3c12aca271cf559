//! All the puzzles of one INPUT.

use std::ffi::OsString;

use anyhow::{Result, bail};
use bulbs::Entry;
use bulbs::formats::Hints;
use bulbs::text::{counted, printable};

use super::item::Item;
use super::source::{Source, in_file};
use crate::cli::output::console::{Output, located};

/// The puzzles of one INPUT, for a command that needs them all at once.
pub(in crate::cli) struct Loaded {
    pub name: String,
    pub entries: Vec<Entry>,
}

impl Loaded {
    /// Reads standard input if no INPUT is given.
    pub fn read(input: Option<&OsString>, hints: Hints, output: &mut Output) -> Result<Self> {
        let source = Source::all(input.map_or(&[], std::slice::from_ref))?.remove(0);
        let mut reader = source.reader(hints).map_err(in_file(&source.name))?;
        let entries: Result<Vec<Entry>, _> = reader.by_ref().collect();
        let entries = entries.map_err(in_file(&source.name))?;
        source.remark_on_skipped(&reader, output);
        for warning in entries.iter().flat_map(Entry::warnings) {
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

    /// The puzzle, for a command that takes just one.
    pub fn only(&self) -> Result<Item<'_>> {
        if self.entries.len() != 1 {
            bail!(
                "{} holds {}, and this command takes one",
                printable(&self.name),
                counted(self.entries.len(), "puzzle")
            );
        }
        Ok(self.item(0))
    }
}
