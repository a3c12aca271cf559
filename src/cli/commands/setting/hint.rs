//! `bulbs hint`

use anyhow::{Result, bail};

use crate::cli::exit::Exit;
use crate::cli::flags::common::{Common, Inputs};
use crate::cli::input::Item;
use crate::cli::input::batch::Batch;
use crate::cli::output::console::Output;
use bulbs::draw::Screen;
use bulbs::setting::{HintStatus, Walk, WalkPage};
use bulbs::{Advice, Error, Finding, Format, Hinter, Picture, Position};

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
        if self.all && self.to == Some(Format::Svg) {
            bail!("an SVG file holds one step; --to html holds them all");
        }
        let screen = common.screen();
        let batch = Batch::new(&self.inputs.inputs, common)?.using_marks(true);
        let exit = batch.run(|item, _, output| {
            let advice = self.advise(item, common, screen, output)?;
            output.raise(exit_for(advice.value().status));
            Ok(())
        });
        output.raise(exit);
        Ok(())
    }

    fn advise(
        &self,
        item: Item,
        common: &Common,
        screen: Screen,
        output: &mut Output,
    ) -> Result<Finding<Advice>, Error> {
        let position = item.position_for("hint")?;
        let format = self.to.unwrap_or(Format::Text);
        if format != Format::Text && item.ordinal > 0 {
            return Err(Error::usage(format!(
                "hints as {format} are for one puzzle, so this one is left out"
            )));
        }
        let hinter = Hinter::new().all(self.all).limits(common.limits());
        if common.json {
            let advice = hinter.run(&position)?;
            output.json(&item.about(&advice));
            return Ok(advice);
        }
        match format {
            Format::Html => write_page(&hinter, &position, output),
            Format::Svg => write_svg(&hinter, &position, output),
            _ => {
                let paragraphs = Paragraphs {
                    output,
                    screen,
                    is_first: item.ordinal == 0,
                };
                self.write_text(&hinter, &position, paragraphs)
            }
        }
    }

    fn write_text(
        &self,
        hinter: &Hinter,
        position: &Position,
        mut paragraphs: Paragraphs,
    ) -> Result<Finding<Advice>, Error> {
        let mut walk = Walk::new(position);
        let mut number = 0;
        let advice = hinter.run_showing(position, |step| {
            number += 1;
            let picture = walk.step(step);
            if self.all {
                paragraphs.write(&format!("{number}. {}", step.text), &picture);
            } else {
                paragraphs.write(&step.text, &picture);
            }
            if number == 1 {
                paragraphs.output.line(KEY);
            }
        })?;
        if let Some((summary, picture)) = walk.end(&advice) {
            paragraphs.write(&summary, &picture);
        }
        Ok(advice)
    }
}

fn exit_for(status: HintStatus) -> Exit {
    match status {
        HintStatus::Step | HintStatus::Solved | HintStatus::Ambiguous => Exit::Success,
        HintStatus::Mistake | HintStatus::Unsolvable => Exit::Negative,
        _ => Exit::Undecided,
    }
}

/// Prints texts with their pictures, and a blank line between two.
struct Paragraphs<'a> {
    output: &'a mut Output,
    screen: Screen,
    is_first: bool,
}

impl Paragraphs<'_> {
    fn write(&mut self, text: &str, picture: &Picture) {
        if !self.is_first {
            self.output.line("");
        }
        self.is_first = false;
        self.output.line(text);
        self.output.text(&picture.text(self.screen));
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
    for (text, picture) in advice.pictures(position) {
        output.text(&picture.caption([text]).svg());
    }
    Ok(advice)
}
