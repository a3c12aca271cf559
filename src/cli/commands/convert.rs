//! `bulbs convert`

use std::sync::Mutex;

use anyhow::Result;
use serde::Serialize;

use crate::cli::batch::Batch;
use crate::cli::console::{Output, Stream};
use crate::cli::input::Item;
use crate::cli::lock;
use crate::cli::options::{Common, Inputs};
use bulbs::formats::results::Named;
use bulbs::{Error, Format, Writer, Written};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  bulbs convert 5x3:0a2gBb0B --to puzz.link
  bulbs convert 'https://puzz.link/p?akari/5/3/5ck.h0./' --to svg > print.svg")]
pub(in crate::cli) struct Flags {
    #[command(flatten)]
    inputs: Inputs,

    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = crate::cli::format_flag::output_format())]
    to: Format,
}

#[derive(Serialize)]
struct Json {
    format: Named<Format>,
    text: String,
}

/// Writes one puzzle, by itself inside JSON or as the next of a series.
pub(super) fn write(
    item: Item,
    writer: &mut Writer,
    as_json: bool,
    output: &mut Output,
) -> Result<(), Error> {
    let (puzzle, marks) = (&item.entry.puzzle, &item.entry.marks);
    let warnings = if as_json {
        let Written { text, warnings } =
            Written::within(writer.limits_of_each(), writer.format, puzzle, marks)?;
        output.json(&item.about(Json {
            format: Named(writer.format),
            text,
        }));
        warnings
    } else {
        writer.marked(&mut output.stdout, puzzle, marks)?
    };
    warnings
        .iter()
        .for_each(|warning| output.remark("warning", format_args!("{}: {warning}", item.place())));
    Ok(())
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let drops_marks = matches!(self.to, Format::Judge | Format::Tatham | Format::PuzzLink);
        let mut batch = Batch::new(&self.inputs.inputs, common)?.using_marks(!drops_marks);
        // The writer must see the puzzles in order.
        batch.threads = 1;
        let writer = Mutex::new(Writer::new(self.to).limits(common.limits()));
        output.raise(
            batch.run(|item, _, output| write(item, &mut lock(&writer), common.json, output)),
        );
        Ok(writer.into_inner()?.finish(&mut Stream)?)
    }
}
