//! `bulbs hint`

use anyhow::{Result, bail};

use crate::cli::batch::Batch;
use crate::cli::console::Output;
use crate::cli::exit::Exit;
use crate::cli::options::{Common, Inputs};
use crate::{Error, Format, HintStatus, Hinter};

const KEY: &str = "<*> <+> the new bulb or dot, {2} the reason, o x supposed bulb or none, _ free, . lit, + dot";

#[derive(clap::Args)]
#[command(after_help = "\
The input may hold your bulbs (*) and dots (+). A wrong mark is pointed out first.

Examples:
  bulbs hint 5x3:0a2gBb0B
  echo '0+2*./+..../#..0#' | bulbs hint
  bulbs hint 5x3:0a2gBb0B --all --to html > walk-through.html")]
pub(in crate::cli) struct Flags {
    #[command(flatten)]
    inputs: Inputs,

    /// Go on to the end
    #[arg(long)]
    all: bool,

    /// The form of the hint: text, svg or html
    #[arg(long, value_name = "FORMAT", conflicts_with = "json", value_parser = form)]
    to: Option<Format>,
}

fn form(text: &str) -> Result<Format, &'static str> {
    text.parse()
        .ok()
        .filter(|to| matches!(to, Format::Text | Format::Svg | Format::Html))
        .ok_or("expected text, svg or html")
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let (format, screen) = (self.to.unwrap_or(Format::Text), common.screen());
        if self.all && format == Format::Svg {
            bail!("an SVG file holds one step; --to html holds them all");
        }
        let hinter = Hinter::new().all(self.all).limits(common.limits());
        output.raise(Batch::new(&self.inputs.inputs, common)?.run(|item, _, output| {
            let position = item.position_for("hint")?;
            if format != Format::Text && item.ordinal > 0 {
                return Err(Error::usage(format!("hints as {format} are for one puzzle, so this one is left out")));
            }
            let advice = hinter.run(&position)?;
            output.raise(match advice.value().status {
                HintStatus::Step | HintStatus::Solved | HintStatus::Ambiguous => Exit::Success,
                HintStatus::Mistake | HintStatus::Unsolvable => Exit::Negative,
                HintStatus::Stuck | HintStatus::Unknown => Exit::Undecided,
            });
            if common.json {
                output.json(&item.about(advice.record()));
                return Ok(());
            } else if format == Format::Html {
                output.text(&advice.html(&position));
                return Ok(());
            }
            let steps = advice.value().steps.len();
            for (index, (text, picture)) in advice.pictures(&position).enumerate() {
                if format == Format::Svg {
                    output.text(&picture.caption([text]).svg());
                    continue;
                }
                let gap = if item.ordinal > 0 || index > 0 { "\n" } else { "" };
                let number = if self.all && index < steps { format!("{}. ", index + 1) } else { String::new() };
                output.text(&format!("{gap}{number}{text}\n{}", picture.text(screen)));
                if index == 0 && steps > 0 {
                    output.line(KEY);
                }
            }
            Ok(())
        }));
        Ok(())
    }
}
