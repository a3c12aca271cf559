//! `bulbs solve`

use std::sync::Mutex;

use anyhow::Result;

use crate::cli::flags::common::{Common, EngineFlags, Inputs, MarksFlag, ObjectiveFlag};
use crate::cli::input::batch::Batch;
use crate::cli::lock;
use crate::cli::output::console::{Output, Stream};
use crate::cli::output::present;
use bulbs::{Format, Writer};

#[derive(clap::Args)]
#[command(after_help = "\
The judge's input gets the judge's output, and other input gets a picture.

Examples:
  bulbs solve 5x3:0a2gBb0B
  bulbs solve 5x3:0a2gBb0B --to svg > board.svg
  bulbs solve 4x4:eBj --engine ilp --objective fewest --json")]
pub(in crate::cli) struct Flags {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    pub engine: EngineFlags,

    /// Report `unknown` when sat or ilp gives up, in place of letting native take over
    #[arg(long)]
    no_fallback: bool,

    #[command(flatten)]
    goal: ObjectiveFlag,

    #[command(flatten)]
    marks: MarksFlag,
    /// The format of the answer
    #[arg(long, value_name = "FORMAT", conflicts_with = "json", value_parser = crate::cli::flags::values::output_format())]
    to: Option<Format>,
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let solver = self
            .engine
            .solver(common)?
            .objective(self.goal.objective)
            .fallback(!self.no_fallback);
        let screen = common.screen();
        let mut batch = Batch::new(&self.inputs.inputs, common)?.using_marks(self.marks.keep_marks);
        let booklet = Mutex::new(Writer::new(Format::Html).limits(common.limits()));
        if self.to == Some(Format::Html) {
            // A booklet must see the puzzles in order.
            batch.threads = 1;
        }
        output.raise(batch.run(|item, workspace, output| {
            let format = present::format_for(item, self.to)?;
            let position = self.marks.position_to_keep(item, output);
            let outcome = match &position {
                Some(position) => solver.solve_position(position)?,
                None if item.entry.puzzle().kind() == bulbs::PuzzleKind::Garden => {
                    let limits = common.limits().threads(item.threads);
                    solver.clone().limits(limits).solve(item.entry.puzzle())?
                }
                None => solver.solve_in(item.entry.puzzle(), workspace)?,
            };
            present::remark_on(item, &outcome, output);
            present::remark_on_hearsay(item, outcome.unverified(), output);
            output.raise(present::exit_for(&outcome));
            if common.json {
                output.json(&item.about(&outcome));
            } else if format == Format::Html {
                let mut booklet = lock(&booklet);
                let warnings = if self.marks.keep_marks {
                    booklet.outcome_of_entry(&mut output.stdout, item.entry, &outcome)?
                } else {
                    booklet.outcome(&mut output.stdout, item.entry.puzzle(), &outcome)?
                };
                for warning in warnings {
                    output.remark("warning", format_args!("{}: {warning}", item.place()));
                }
            } else {
                present::answer(item, &outcome, format, screen, &common.limits(), output)?;
            }
            workspace.recycle(outcome);
            Ok(())
        }));
        Ok(booklet.into_inner()?.finish(&mut Stream)?)
    }
}
