//! `bulbs generate light-up --complete`

use std::ffi::OsString;

use anyhow::Result;

use crate::cli::commands::convert;
use crate::cli::exit::Exit;
use crate::cli::flags::common::Common;
use crate::cli::input::{Item, Loaded};
use crate::cli::output::console::{CONSOLE, Output};
use bulbs::{Completer, Entry, Format, Writer};

pub(super) fn run(
    input: &OsString,
    completer: &Completer,
    to: Format,
    common: &Common,
    output: &mut Output,
) -> Result<()> {
    let loaded = Loaded::read(Some(input), common.hints(), output)?;
    let item = loaded.only()?;
    CONSOLE.set_idle(false);
    let finding = completer.run(item.board_for("generate --complete")?)?;
    let completion = finding.value();

    let Some(shortfall) = finding.shortfall() else {
        let entry = &Entry::new(completion.board.clone().into(), to, item.entry.line());
        let mut writer = Writer::new(to).limits(common.limits());
        convert::write(Item { entry, ..item }, &mut writer, common.json, output)?;
        return Ok(writer.finish(&mut output.stdout)?);
    };

    output.raise(if completion.is_hopeless {
        Exit::Negative
    } else {
        Exit::Undecided
    });
    if common.json {
        output.json(&item.about(&shortfall));
        return Ok(());
    }
    output.remark(
        "note",
        format_args!("{}: {}", item.place(), shortfall.reason),
    );
    if !shortfall.loose.is_empty() {
        output.plain_remark(completion.picture().text(common.screen()).trim_end());
    }
    Ok(())
}
