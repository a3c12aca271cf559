//! `bulbs hint`

use anyhow::{Result, bail};

use crate::cli::batch::Batch;
use crate::cli::console::Output;
use crate::cli::exit::Exit;
use crate::cli::options::{Common, Inputs};
use bulbs::tasks::setting::hint::{Walk, WalkPage};
use bulbs::{Advice, Error, Finding, Format, HintStatus, Hinter, Picture, Position, Screen};

const KEY: &str =
    "<*> <+> the new bulb or dot, {2} the reason, o x supposed bulb or none, _ free, . lit, + dot";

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
        output.raise(
            Batch::new(&self.inputs.inputs, common)?
                .using_marks(true)
                .run(|item, _, output| {
                    let position = item.position_for("hint")?;
                    if format != Format::Text && item.ordinal > 0 {
                        return Err(Error::usage(format!(
                            "hints as {format} are for one puzzle, so this one is left out"
                        )));
                    }
                    let advice = match format {
                        _ if common.json => hinter
                            .run(&position)
                            .inspect(|advice| output.json(&item.about(advice.record())))?,
                        Format::Html => write_page(&hinter, &position, output)?,
                        Format::Svg => write_svg(&hinter, &position, output)?,
                        _ => {
                            self.write_text(&hinter, &position, item.ordinal == 0, screen, output)?
                        }
                    };
                    output.raise(match advice.value().status {
                        HintStatus::Step | HintStatus::Solved | HintStatus::Ambiguous => {
                            Exit::Success
                        }
                        HintStatus::Mistake | HintStatus::Unsolvable => Exit::Negative,
                        HintStatus::Stuck | HintStatus::Unknown => Exit::Undecided,
                    });
                    Ok(())
                }),
        );
        Ok(())
    }

    fn write_text(
        &self,
        hinter: &Hinter,
        position: &Position,
        mut is_first: bool,
        screen: Screen,
        output: &mut Output,
    ) -> Result<Finding<Advice>, Error> {
        let mut write = |text: &str, picture: Picture, output: &mut Output| {
            let gap = if std::mem::take(&mut is_first) {
                ""
            } else {
                "\n"
            };
            output.text(&format!("{gap}{text}\n{}", picture.text(screen)));
        };
        let mut walk = Walk::new(position);
        let mut steps = 0;
        let advice = hinter.run_showing(position, |step| {
            steps += 1;
            let number = if self.all {
                format!("{steps}. ")
            } else {
                String::new()
            };
            write(&(number + &step.text), walk.step(step), output);
            if steps == 1 {
                output.line(KEY);
            }
        })?;
        if let Some((summary, picture)) = walk.end(&advice) {
            write(&summary, picture, output);
        }
        Ok(advice)
    }
}

fn write_page(
    hinter: &Hinter,
    position: &Position,
    output: &mut Output,
) -> Result<Finding<Advice>, Error> {
    let mut page = WalkPage::new(position);
    let advice = hinter.run_showing(position, |step| page.add(step))?;
    output.text(&page.finish(&advice));
    Ok(advice)
}

fn write_svg(
    hinter: &Hinter,
    position: &Position,
    output: &mut Output,
) -> Result<Finding<Advice>, Error> {
    let advice = hinter.run(position)?;
    advice
        .pictures(position)
        .for_each(|(text, picture)| output.text(&picture.caption([text]).svg()));
    Ok(advice)
}
