//! `bulbs decode`

use std::ffi::OsString;

use anyhow::Result;
use clap::ValueEnum;

use super::export::{FileFormat, Question};
use crate::cli::flags::common::Common;
use crate::cli::flags::values::format_named;
use crate::cli::input::{Loaded, Source, in_file};
use crate::cli::output::console::Output;
use crate::cli::output::present;
use crate::cli::signals::SIGNALS;
use bulbs::Format;

#[derive(clap::Args)]
#[command(after_help = "\
Reads the solution files of SAT, MaxSAT and pseudo-Boolean solvers, CBC, HiGHS, GLPK, SCIP and \
Gurobi.
Give the same --model, --objective and --at-least as to `export`.

Example:
  printf 's SATISFIABLE\\nv 1 -2 -3 4 0\\n' | bulbs decode 2x2:d - --model sat-cells")]
pub(in crate::cli) struct Flags {
    /// A file, game ID or link with the puzzle
    input: OsString,

    /// The other solver's solution file; `-` is standard input
    solution: OsString,

    #[command(flatten)]
    question: Question,

    /// The format of the answer, as for `solve`; the format of the export is accepted and ignored
    #[arg(long, value_name = "FORMAT", value_parser = answer_format)]
    to: Option<AnswerFormat>,
}

/// `None` stands for the format of an export, so that one list of flags serves both commands.
#[derive(Clone, Copy)]
struct AnswerFormat(Option<Format>);

fn answer_format(text: &str) -> Result<AnswerFormat, String> {
    if FileFormat::from_str(text, false).is_ok() {
        return Ok(AnswerFormat(None));
    }
    Ok(AnswerFormat(Some(format_named(text)?)))
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let loaded = Loaded::read(Some(&self.input), common.hints(), output)?;
        let item = loaded.only()?;
        let puzzle = item.entry.puzzle();
        let limits = common.limits();
        let export = self.question.about(puzzle)?.limits(limits.clone());
        let format = present::format_for(item, self.to.and_then(|to| to.0))?;
        let source = Source::file(&self.solution);
        SIGNALS.defer();
        let decoded = source
            .open()
            .and_then(|file| export.decode(file, puzzle))
            .map_err(in_file(&source.name))?;

        let outcome = &decoded.outcome;
        if let Some(claim) = &decoded.unverified {
            output.remark("note", format_args!("unverified: {claim}"));
        }
        present::remark_on(item, outcome, output);
        output.raise(present::exit_for(outcome));
        if common.json {
            output.json(&item.about(&decoded));
        } else {
            present::answer(item, outcome, format, common.screen(), &limits, output)?;
        }
        Ok(())
    }
}
