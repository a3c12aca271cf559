//! `bulbs analyze`

use anyhow::Result;

use crate::cli::exit::Exit;
use crate::cli::flags::common::{Common, Inputs, picture_format};
use crate::cli::input::Item;
use crate::cli::input::batch::Batch;
use crate::cli::output::console::Output;
use crate::cli::output::present;
use bulbs::draw::Screen;
use bulbs::setting::grade_in;
use bulbs::{Analysis, Error, Finding, Format, Limits, Position, Solvability, Workspace, analyze};

#[derive(clap::Args)]
#[command(after_help = "\
In the picture, ? is an ambiguous cell, (2) a redundant clue, and [2] a clashing clue or a mistake.

Examples:
  bulbs analyze 5x3:0a2gBb0B
  bulbs analyze 2x2:Bc --to svg > report.svg")]
pub(in crate::cli) struct Flags {
    #[command(flatten)]
    inputs: Inputs,

    /// The form of the report: text or svg
    #[arg(long, value_name = "FORMAT", conflicts_with = "json", value_parser = picture_format)]
    to: Option<Format>,

    /// Leave the solutions out
    #[arg(long)]
    no_solution: bool,

    /// Print only the grade, or the verdict of a board without one
    #[arg(long, conflicts_with_all = ["json", "to"])]
    grade: bool,
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let limits = common.limits();
        let screen = common.screen();
        let batch = Batch::new(&self.inputs.inputs, common)?;
        let exit = batch.run(|item, workspace, output| {
            if self.grade {
                write_grade(item, &limits, workspace, output)
            } else {
                self.write_analysis(item, common, screen, output)
            }
        });
        output.raise(exit);
        Ok(())
    }

    fn write_analysis(
        &self,
        item: Item,
        common: &Common,
        screen: Screen,
        output: &mut Output,
    ) -> Result<(), Error> {
        let position = item.position_for("analyze")?;
        let format = present::format_for(item, self.to)?;
        let mut analysis = analyze(&position, &common.limits())?;
        if self.no_solution {
            analysis = analysis.without_solutions();
        }
        if analysis.stop().is_some() {
            output.raise(Exit::Undecided);
        }
        if common.json {
            output.json(&item.about(&analysis));
        } else if format == Format::Svg {
            output.text(&analysis.picture(&position).svg());
        } else {
            if item.ordinal > 0 {
                output.line("");
            }
            write_text(&analysis, &position, screen, output);
        }
        Ok(())
    }
}

fn write_grade(
    item: Item,
    limits: &Limits,
    workspace: &mut Workspace,
    output: &mut Output,
) -> Result<(), Error> {
    let grading = grade_in(item.board_for("analyze")?, limits, workspace)?;
    if grading.stop().is_some() {
        output.raise(Exit::Undecided);
    }
    output.line(grading.value());
    Ok(())
}

fn write_text(
    analysis: &Finding<Analysis>,
    position: &Position,
    screen: Screen,
    output: &mut Output,
) {
    for line in analysis.summary(position) {
        output.line(line);
    }
    output.text(&analysis.picture(position).text(screen));
    let titles: &[_] = match analysis.value().verdict {
        Solvability::Unique => &["the solution:"],
        _ => &["one solution:", "another:"],
    };
    for (title, bulbs) in titles.iter().zip(&analysis.value().solutions) {
        output.line(title);
        present::solution(output, position.board(), bulbs, screen);
    }
}
