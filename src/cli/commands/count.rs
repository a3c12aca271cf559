//! `bulbs count`

use anyhow::Result;
use serde::Serialize;

use crate::base::platform::Instant;
use crate::cli::batch::Batch;
use crate::cli::console::Output;
use crate::cli::exit::Exit;
use crate::cli::options::{Common, EngineFlags, Inputs};
use crate::puzzle::PuzzleKind;
use crate::records::{Counted, Named};
use crate::{Engine, Model};

#[derive(clap::Args)]
#[command(after_help = "\
Prints the number of solutions, or N+ when the count stopped at the limit.

Examples:
  bulbs count 4x4:p
  bulbs count 5x3:0a2gBb0B 2x2:Bc --limit 2")]
pub(in crate::cli) struct Flags {
    #[command(flatten)]
    inputs: Inputs,

    /// Stop at this many solutions
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,

    #[command(flatten)]
    pub engine: EngineFlags,

    // A count never falls back, but a script may pass the flags of `solve`.
    #[arg(long, hide = true)]
    no_fallback: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    count: Counted,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    engine: Named<Engine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<&'a str>,
    seconds: f64,
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let solver = self.engine.solver(common)?;
        let model = solver.model_for(PuzzleKind::LightUp);
        output.raise(Batch::new(&self.inputs.inputs, common)?.run(|item, workspace, output| {
            let start = common.json.then(Instant::now);
            let counted = solver.count_in(item.board_for("count")?, self.limit, workspace)?;
            let count = counted.value;
            if let Some(stop) = counted.stop() {
                output.remark("note", format_args!("{}: undecided: {stop}", item.place()));
                output.raise(Exit::Undecided);
            }
            let Some(start) = start else {
                output.line(count);
                return Ok(());
            };
            let body = Json {
                count: count.record(),
                status: count.found().map_or("unknown", |found| if found == 0 { "unsolvable" } else { "solved" }),
                reason: counted.stop().map(|stop| stop.to_string()),
                engine: Named(solver.chosen_engine()),
                model: model.as_ref().map(Model::name),
                seconds: start.elapsed().as_secs_f64(),
            };
            output.json(&item.about(body));
            Ok(())
        }));
        Ok(())
    }
}
