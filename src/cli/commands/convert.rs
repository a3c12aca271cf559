//! `bulbs convert`

use std::sync::Mutex;

use anyhow::Result;
use bulbs::{Error, Format, Writer, Written};

use crate::cli::flags::common::{Common, Inputs};
use crate::cli::flags::values;
use crate::cli::input::Item;
use crate::cli::input::batch::Batch;
use crate::cli::lock;
use crate::cli::output::console::{Output, Stream};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  bulbs convert 5x3:0a2gBb0B --to puzz.link
  bulbs convert 'https://puzz.link/p?akari/5/3/5ck.h0./' --to svg > print.svg")]
pub(in crate::cli) struct Flags {
    #[command(flatten)]
    inputs: Inputs,

    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = values::output_format())]
    to: Format,
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let mut batch = Batch::new(&self.inputs.inputs, common)?.using_marks(self.to.holds_bulbs());
        // The writer must see the puzzles in order.
        batch.threads = 1;
        let writer = Mutex::new(Writer::new(self.to).limits(common.limits()));
        let exit =
            batch.run(|item, _, output| write(item, &mut lock(&writer), common.json, output));
        output.raise(exit);
        Ok(writer.into_inner()?.finish(&mut Stream)?)
    }
}

/// Writes one puzzle, by itself inside JSON or as the next of a series.
pub(super) fn write(
    item: Item,
    writer: &mut Writer,
    as_json: bool,
    output: &mut Output,
) -> Result<(), Error> {
    let warnings = if as_json {
        let written = Written::entry(writer, item.entry)?;
        output.json(&item.about(&written));
        written.warnings
    } else {
        writer.entry(&mut output.stdout, item.entry)?
    };
    for warning in warnings {
        output.remark("warning", format_args!("{}: {warning}", item.place()));
    }
    Ok(())
}
