//! `bulbs analyze`

use anyhow::Result;

use crate::cli::batch::Batch;
use crate::cli::console::Output;
use crate::cli::exit::Exit;
use crate::cli::options::{Common, Inputs, picture_format};
use crate::cli::present;
use bulbs::tasks::setting::analyze::verdict_and_grade;
use bulbs::{Engine, Finding, Format, Solvability, analyze};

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
        let (limits, screen) = (common.limits(), common.screen());
        output.raise(
            Batch::new(&self.inputs.inputs, common)?.run(|item, workspace, output| {
                if self.grade {
                    let graded =
                        verdict_and_grade(item.board_for("analyze")?, &limits.start(), workspace);
                    let graded = Finding::of(|slot| graded.map(|graded| *slot = graded))
                        .or_fault(Engine::Native)?;
                    output.raise(if graded.stop().is_some() {
                        Exit::Undecided
                    } else {
                        Exit::Success
                    });
                    match graded.into_value() {
                        (_, Some(grade)) => output.line(grade),
                        (verdict, None) => output.line(verdict),
                    }
                    return Ok(());
                }
                let position = item.position_for("analyze")?;
                let is_svg = present::format_for(item, self.to)? == Format::Svg;
                let analysis = analyze(&position, &limits)?;
                let analysis = if self.no_solution {
                    analysis.without_solutions()
                } else {
                    analysis
                };
                output.raise(if analysis.stop().is_some() {
                    Exit::Undecided
                } else {
                    Exit::Success
                });
                if common.json {
                    output.json(&item.about(analysis.record()));
                    return Ok(());
                } else if is_svg {
                    output.text(&analysis.picture(&position).svg());
                    return Ok(());
                } else if item.ordinal > 0 {
                    output.line("");
                }
                analysis
                    .summary(&position)
                    .iter()
                    .for_each(|line| output.line(line));
                output.text(&analysis.picture(&position).text(screen));
                let solutions = &analysis.value().solutions;
                let titles: &[_] = if analysis.value().verdict == Solvability::Unique {
                    &["the solution:"]
                } else {
                    &["one solution:", "another:"]
                };
                for (title, bulbs) in titles.iter().zip(solutions) {
                    output.line(title);
                    present::solution(output, position.board(), bulbs, screen);
                }
                Ok(())
            }),
        );
        Ok(())
    }
}
