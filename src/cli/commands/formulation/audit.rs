//! `bulbs audit`

use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;

use crate::cli::batch::Batch;
use crate::cli::console::Output;
use crate::cli::exit::Exit;
use crate::cli::options::{
    Common, Inputs, ObjectiveFlag, SatSolverFlag, load_encoder, load_model, picture_format,
};
use crate::cli::present;
use crate::cli::table::{duration, write_columns};
use bulbs::text::printable;
use bulbs::{Audit, AuditResult, Exactness, Finding, Format, Model, Program};

#[derive(clap::Args)]
#[command(after_help = "\
The verdict is `loose` if a model allows what the rules forbid, and `tight` if it loses what they allow.

Examples:
  bulbs audit 4x4:p --model sat-runs --model ilp-cells --model ilp-pairwise --objective most
  bulbs audit 4x4:p --encoder 'bulbs export --model sat-cells --to cnf'")]
#[command(group = clap::ArgGroup::new("formulations").required(true).multiple(true))]
pub(in crate::cli) struct Flags {
    #[command(flatten)]
    inputs: Inputs,
    /// A built-in model or a model file to audit; may be repeated
    #[arg(long = "model", value_name = "NAME|FILE", group = "formulations")]
    models: Vec<String>,
    /// Audit every built-in model
    #[arg(long, group = "formulations")]
    all_models: bool,
    /// A program that reads the puzzle as JSON and prints a formula; may be repeated
    #[arg(long = "encoder", value_name = "CMD", group = "formulations", value_parser = Program::parse_named)]
    encoders: Vec<Program>,
    #[command(flatten)]
    goal: ObjectiveFlag,
    #[command(flatten)]
    outside: SatSolverFlag,
    /// The form of the witness: text, or svg for the first one alone
    #[arg(long, value_name = "FORMAT", conflicts_with = "json", value_parser = picture_format)]
    to: Option<Format>,
}

#[derive(Serialize)]
struct Json<T> {
    results: Vec<T>,
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let mut models = if self.all_models {
            Model::built_in()
        } else {
            Vec::new()
        };
        for name in &self.models {
            models.push(load_model(name)?);
        }
        models.extend(
            self.encoders
                .iter()
                .map(load_encoder)
                .collect::<Result<Vec<_>>>()?,
        );
        let sat_solver = self.outside.found()?;
        let screen = common.screen();
        output.raise(
            Batch::new(&self.inputs.inputs, common)?.run(|item, _, output| {
                let puzzle = &item.entry.puzzle;
                let is_svg = present::format_for(item, self.to)? == Format::Svg;
                // If none is for this puzzle, the first says so.
                let any_applies = models.iter().any(|model| model.applies_to(puzzle));
                let audits = models
                    .iter()
                    .filter(|model| model.applies_to(puzzle) || !any_applies)
                    .map(|model| {
                        let audit = Audit::new(model.clone()).objective(self.goal.objective);
                        sat_solver
                            .iter()
                            .cloned()
                            .fold(audit, Audit::sat_solver)
                            .run(puzzle, &common.limits())
                    });
                let found: Vec<_> = audits.try_collect()?;
                for finding in &found {
                    output.raise(match finding.value().verdict {
                        Exactness::Exact => Exit::Success,
                        Exactness::Unknown => Exit::Undecided,
                        Exactness::Loose | Exactness::Tight => Exit::Negative,
                    });
                }
                if common.json {
                    let results = found
                        .iter()
                        .map(|finding| finding.value().record(finding.stop()))
                        .collect();
                    output.json(&item.about(Json { results }));
                } else if is_svg {
                    let witness = found
                        .iter()
                        .find_map(|finding| finding.value().picture(puzzle));
                    output.text(
                        &witness
                            .unwrap_or_else(|| bulbs::Picture::of_puzzle(puzzle))
                            .svg(),
                    );
                } else {
                    output.text(if item.ordinal > 0 { "\n" } else { "" });
                    output.line(format_args!(
                        "{} ({} {})",
                        item.place(),
                        puzzle.kind(),
                        puzzle.size()
                    ));
                    write_table(&found, output);
                    for Finding {
                        value: result,
                        stop,
                    } in &found
                    {
                        if let Some((fault, picture)) =
                            result.describe().zip(result.picture(puzzle))
                        {
                            output.text(&format!(
                                "{}\n{}",
                                printable(&fault),
                                picture.text(screen)
                            ));
                        }
                        stop.iter().for_each(|stop| {
                            output.line(format_args!(
                                "{} did not finish: {stop}",
                                printable(&result.contender)
                            ))
                        });
                    }
                }
                Ok(())
            }),
        );
        Ok(())
    }
}

fn write_table(found: &[Finding<AuditResult>], output: &mut Output) {
    let heading = [
        "contender",
        "verdict",
        "tried",
        "variables",
        "constraints",
        "fixed",
        "relaxation",
        "time",
    ];
    let mut rows = vec![heading.map(String::from).to_vec()];
    for result in found.iter().map(Finding::value) {
        let mut row = vec![
            printable(&result.contender),
            result.verdict.to_string(),
            result.tried.to_string(),
        ];
        let sizes = [result.variables, result.constraints, result.fixed]
            .map(|size| size.map(|size| size.to_string()));
        let figures = sizes
            .into_iter()
            .chain([result.relaxation.map(|bound| format!("{bound:.2}"))]);
        row.extend(figures.map(|figure| figure.unwrap_or_else(|| "-".to_owned())));
        row.push(duration(result.elapsed.as_secs_f64()));
        rows.push(row);
    }
    write_columns(output, "  ", 2, &rows);
}
