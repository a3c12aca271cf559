//! `bulbs generate light-up --complete`

use std::ffi::OsString;

use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;

use crate::cli::console::{CONSOLE, Output};
use crate::cli::exit::Exit;
use crate::cli::input::{Item, Loaded};
use crate::cli::options::Common;
use bulbs::formats::results::Named;
use bulbs::{Cell, Completer, Completion, Entry, Finding, Format, Solvability, Writer};

const CELLS_LISTED: usize = 12;

#[derive(Serialize)]
struct Failure<'a> {
    verdict: Named<Solvability>,
    reason: &'a str,
    loose: &'a [Cell],
}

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
    if completion.is_found {
        let entry = &Entry::new(completion.board.clone().into(), to, item.entry.line);
        let mut writer = Writer::new(to).limits(common.limits());
        crate::cli::commands::convert::write(
            Item { entry, ..item },
            &mut writer,
            common.json,
            output,
        )?;
        return Ok(writer.finish(&mut output.stdout)?);
    }
    output.raise(if completion.is_hopeless {
        Exit::Negative
    } else {
        Exit::Undecided
    });
    let reason = &explain(&finding);
    if common.json {
        output.json(&item.about(Failure {
            verdict: Named(completion.verdict),
            reason,
            loose: &completion.loose,
        }));
    } else {
        output.remark("note", format_args!("{}: {reason}", item.place()));
        if !completion.loose.is_empty() {
            output.plain_remark(completion.picture().text(common.screen()).trim_end());
        }
    }
    Ok(())
}

fn explain(finding: &Finding<Completion>) -> String {
    let Completion {
        verdict,
        loose,
        is_hopeless,
        ..
    } = finding.value();
    let why = match (verdict, finding.stop()) {
        (_, Some(stop)) => format!("no numbering was found: {stop}"),
        (Solvability::None, _) => {
            "the board has no solution; `analyze` shows which clues clash".to_owned()
        }
        _ if *is_hopeless => "no numbering makes these walls a unique puzzle".to_owned(),
        (Solvability::Unique, _) => "no numbering of that grade was found".to_owned(),
        _ => "no numbering was found that makes these walls a unique puzzle".to_owned(),
    };
    let named = loose.iter().take(CELLS_LISTED).join(", ");
    let state = if *verdict == Solvability::Unique {
        "it is unique, but that grade's deductions get stuck at"
    } else {
        "it stays loose at"
    };
    match loose.len() {
        0 => why,
        1..=CELLS_LISTED => format!("{why}; with every wall numbered, {state} {named}"),
        all => format!(
            "{why}; with every wall numbered, {state} {named} and {} more",
            all - CELLS_LISTED
        ),
    }
}
