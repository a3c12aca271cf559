//! `bulbs count`

use anyhow::Result;
use bulbs::{Count, Finding};

use crate::cli::exit::Exit;
use crate::cli::flags::common::{Common, EngineFlags, Inputs, MarksFlag};
use crate::cli::input::Item;
use crate::cli::input::batch::Batch;
use crate::cli::output::console::Output;
use crate::cli::output::present;

#[derive(clap::Args)]
#[command(after_help = "\
Prints the number of solutions, or N+ when the count stopped at the limit.
A count that runs out of time, or is out of reach, prints `unknown`.
No engines take turns, so here `auto` is `native`.

Examples:
  bulbs count 4x4:p
  bulbs count 8x8:zzl --limit 0
  bulbs count 5x3:0a2gBb0B 2x2:Bc --limit 2")]
pub(in crate::cli) struct Flags {
    #[command(flatten)]
    inputs: Inputs,

    /// Stop at this many solutions; 0 asks for the exact count, which may be out of reach
    #[arg(long, value_name = "N", default_value_t = 1000)]
    limit: u64,

    #[command(flatten)]
    pub engine: EngineFlags,

    #[command(flatten)]
    marks: MarksFlag,

    // A count never falls back, but a script may pass the flags of `solve`.
    #[arg(long, hide = true)]
    no_fallback: bool,
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let solver = self.engine.solver(common)?;
        let limit = Some(self.limit).filter(|&limit| limit > 0);
        let batch = Batch::new(&self.inputs.inputs, common)?.using_marks(self.marks.keep_marks);
        let exit = batch.run(|item, workspace, output| {
            let board = item.board_for("count")?;
            let counted = match self.marks.position_to_keep(item, output) {
                Some(position) => solver.count_position(&position, limit)?,
                None => solver.count_in(board, limit, workspace)?,
            };
            remark_on(item, &counted, output);
            if common.json {
                output.json(&item.about(&counted));
            } else if counted.stop().is_some() {
                output.line("unknown");
            } else {
                output.line(counted.value());
            }
            Ok(())
        });
        output.raise(exit);
        Ok(())
    }
}

fn remark_on(item: Item, counted: &Finding<Count>, output: &mut Output) {
    let count = counted.value();
    if let Some(stop) = counted.stop() {
        let found = count.found();
        present::note(
            item,
            format_args!("undecided: {stop}; the count is at least {found}"),
            output,
        );
        output.raise(Exit::Undecided);
    }
    present::remark_on_hearsay(item, count.unverified(), output);
    if let Some(true_count) = count.true_count() {
        let difference = format!("that is the formula's count, but the board has {true_count}");
        present::note(
            item,
            format_args!("{difference}; `bulbs audit` shows why"),
            output,
        );
    }
}
