//! `bulbs count`

use anyhow::Result;

use crate::cli::batch::Batch;
use crate::cli::console::Output;
use crate::cli::exit::Exit;
use crate::cli::options::{Common, EngineFlags, Inputs, MarksFlag};
use crate::cli::present;
use bulbs::light_up::Instance;

#[derive(clap::Args)]
#[command(after_help = "\
Prints the number of solutions, or N+ when the count stopped at the limit.

Examples:
    bulbs count 4x4:p
  bulbs count 8x8:zzl --limit 0
  bulbs count 5x3:0a2gBb0B 2x2:Bc --limit 2")]
pub(in crate::cli) struct Flags {
    #[command(flatten)]
    inputs: Inputs,

    /// Stop at this many solutions; 0 is the exact count, of any size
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
        let batch = Batch::new(&self.inputs.inputs, common)?.using_marks(self.marks.keep_marks);
        output.raise(batch.run(|item, workspace, output| {
            let instance = Instance { board: item.board_for("count")?, marks: self.marks.of(item, output) };
            let counted = solver.count_marked(instance, Some(self.limit).filter(|&limit| limit > 0), workspace)?;
            let census = counted.value();
            if let Some(stop) = counted.stop() {
                let so_far = format!("the count is at least {}", census.at_least());
                output.remark("note", format_args!("{}: undecided: {stop}; {so_far}", item.place()));
                output.raise(Exit::Undecided);
            }
            present::remark_on_hearsay(item, census.unverified(), output);
            if let Some(true_count) = census.true_count() {
                let note =
                    format!("that is the formula's count, but the board has {true_count}; `bulbs audit` shows why");
                output.remark("note", format_args!("{}: {note}", item.place()));
            }
            if common.json {
                output.json(&item.about(counted.record()));
            } else if self.limit == 0
                && let Some(digits) = census.digits()
            {
                output.line(digits);
            } else {
                output.line(census.count());
            }
            Ok(())
        }));
        Ok(())
    }
}
