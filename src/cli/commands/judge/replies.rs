//! `bulbs check --answer-field`

use std::collections::BTreeMap;
use std::ffi::OsString;

use anyhow::Result;
use bulbs::formats::results::{self, About, Versioned};
use bulbs::formats::{Origin, Replies, Reply};
use bulbs::text::{counted, printable};
use bulbs::{Assessment, Check, Judgement, Workspace};
use itertools::Itertools;
use serde::Serialize;

use crate::cli::exit::Exit;
use crate::cli::flags::common::Common;
use crate::cli::input::{Source, in_file};
use crate::cli::output::console::{CONSOLE, Output};

/// The result of a record without a puzzle.
#[derive(Serialize)]
struct Unnamed<'a> {
    source: results::Source,
    #[serde(flatten)]
    assessment: &'a Assessment,
}

pub(super) struct Run<'a> {
    pub field: &'a str,
    pub origin: Option<Origin>,
    pub common: &'a Common,
}

impl Run<'_> {
    pub fn over(&self, files: &[OsString], output: &mut Output) -> Result<()> {
        let mut counts = BTreeMap::new();
        for source in Source::all(files)? {
            self.judge_file(&source, &mut counts, output)?;
        }
        let total: usize = counts.values().sum();
        if total == 0 && !CONSOLE.is_stopping() {
            anyhow::bail!("the input holds no record");
        }
        let verdicts = counts
            .iter()
            .map(|(verdict, count)| format!("{count} {verdict}"));
        output.flush();
        output.plain_remark(format_args!(
            "{}: {}",
            counted(total, "record"),
            verdicts.format(", ")
        ));
        Ok(())
    }

    fn judge_file(
        &self,
        source: &Source,
        counts: &mut BTreeMap<String, usize>,
        output: &mut Output,
    ) -> Result<()> {
        let mut replies = Replies::new(source.open().map_err(in_file(&source.name))?, self.field);
        if let Some(origin) = self.origin {
            replies = replies.origin(origin);
        }
        if let Some(puzzle) = self.common.hints().puzzle {
            replies = replies.puzzle(puzzle);
        }
        let check = Check::new().limits(self.common.limits());
        let mut workspace = Workspace::new();
        CONSOLE.set_idle(false);
        for index in 1.. {
            let Some(record) = replies.next().filter(|_| !CONSOLE.is_stopping()) else {
                break;
            };
            let record = record.map_err(in_file(&source.name))?;
            let assessment = check.run_record(&record, &mut workspace)?;
            *counts.entry(assessment.verdict.to_string()).or_default() += 1;
            if assessment.verdict != Judgement::Correct {
                output.raise(Exit::Negative);
            }
            self.print(&source.name, index, &record, &assessment, output);
            if replies.may_block() {
                output.flush();
            }
        }
        Ok(())
    }

    fn print(
        &self,
        file: &str,
        index: u64,
        record: &Reply,
        assessment: &Assessment,
        output: &mut Output,
    ) {
        if !self.common.json {
            let (verdict, reason) = (assessment.verdict, printable(&assessment.messages[0]));
            output.line(format_args!(
                "{}:{}: {verdict}: {reason}",
                printable(file),
                record.line
            ));
            return;
        }
        let source = results::Source {
            name: file.to_owned(),
            index,
            line: Some(record.line as u64),
        };
        match &record.puzzle {
            Some(puzzle) => output.json(&About::new(puzzle, source, assessment)),
            None => output.json(&Versioned::new(Unnamed { source, assessment })),
        }
    }
}
