//! `bulbs audit`

use anyhow::Result;

use crate::cli::exit::Exit;
use crate::cli::flags::common::{
    Common, Inputs, ObjectiveFlag, SolverFlags, VariablesFlag, load_model, picture_format,
};
use crate::cli::input::Item;
use crate::cli::input::batch::Batch;
use crate::cli::output::console::Output;
use crate::cli::output::present;
use crate::cli::output::table::{duration, write_columns};
use bulbs::draw::Screen;
use bulbs::formulation::{Audits, Exactness};
use bulbs::text::printable;
use bulbs::{Audit, AuditResult, Finding, Format, Model, Picture, Program, Puzzle};

const HEADING: [&str; 8] = [
    "contender",
    "verdict",
    "tried",
    "variables",
    "constraints",
    "fixed",
    "relaxation",
    "time",
];

#[derive(clap::Args)]
#[command(after_help = "\
The verdict is `loose` if a model allows what the rules forbid, and `tight` if it loses \
what they allow.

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
    #[arg(long = "encoder", value_name = "CMD", group = "formulations")]
    #[arg(value_parser = Program::parse_named)]
    encoders: Vec<Program>,
    #[command(flatten)]
    goal: ObjectiveFlag,
    #[command(flatten)]
    variables: VariablesFlag,
    #[command(flatten)]
    outside: SolverFlags,
    /// Let a model lose a solution if it keeps a turn or a mirror of it
    #[arg(long)]
    up_to_symmetry: bool,
    /// The form of the witness: text, or svg for the first one alone
    #[arg(long, value_name = "FORMAT", conflicts_with = "json", value_parser = picture_format)]
    to: Option<Format>,
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let audits = self.audits(common)?;
        let screen = common.screen();
        let batch = Batch::new(&self.inputs.inputs, common)?;
        let exit = batch.run(|item, _, output| {
            let puzzle = item.entry.puzzle();
            let format = present::format_for(item, self.to)?;
            let found = Audits::run(&audits, puzzle)?;
            for finding in &found.results {
                output.raise(exit_for(finding.value().verdict));
                present::remark_on_hearsay(item, finding.value().unverified.as_deref(), output);
            }
            if common.json {
                output.json(&item.about(&found));
            } else if format == Format::Svg {
                output.text(&first_witness(&found, puzzle).svg());
            } else {
                write_text(item, &found, screen, output);
            }
            Ok(())
        });
        output.raise(exit);
        Ok(())
    }

    fn models(&self) -> Result<Vec<Model>> {
        let mut models = Vec::new();
        if self.all_models {
            models.extend(Model::built_in());
        }
        for name in &self.models {
            models.push(load_model(name)?);
        }
        models.extend(self.variables.load_encoders(&self.encoders)?);
        Ok(models)
    }

    fn audits(&self, common: &Common) -> Result<Vec<Audit>> {
        let mut audits = Vec::new();
        let models = self.models()?;
        let engines: Vec<_> = models
            .iter()
            .flat_map(Model::possible_engines)
            .copied()
            .collect();
        self.outside.require_fit(&engines)?;
        for model in models {
            let mut audit = Audit::new(model)
                .objective(self.goal.objective)
                .up_to_symmetry(self.up_to_symmetry)
                .limits(common.limits());
            if let Some(program) = &self.outside.sat_solver {
                audit = audit.sat_solver(program.clone());
            }
            if let Some(program) = &self.outside.ilp_solver {
                audit = audit.ilp_solver(program.clone());
            }
            audits.push(audit);
        }
        Ok(audits)
    }
}

fn exit_for(verdict: Exactness) -> Exit {
    match verdict {
        Exactness::Exact => Exit::Success,
        Exactness::Loose | Exactness::Tight => Exit::Negative,
        _ => Exit::Undecided,
    }
}

/// The bare puzzle, if no audit found a fault.
fn first_witness(found: &Audits, puzzle: &Puzzle) -> Picture {
    let mut results = found.results.iter().map(Finding::value);
    let witness = results.find_map(|result| result.picture(puzzle));
    witness.unwrap_or_else(|| Picture::of_puzzle(puzzle))
}

fn write_text(item: Item, found: &Audits, screen: Screen, output: &mut Output) {
    let puzzle = item.entry.puzzle();
    if item.ordinal > 0 {
        output.line("");
    }
    output.line(format_args!(
        "{} ({} {})",
        item.place(),
        puzzle.kind(),
        puzzle.size()
    ));

    let mut rows = vec![HEADING.map(String::from).to_vec()];
    rows.extend(found.results.iter().map(|finding| row(finding.value())));
    write_columns(output, "  ", 2, &rows);

    for finding in &found.results {
        let result = finding.value();
        if let Some(fault) = result.describe()
            && let Some(witness) = result.picture(puzzle)
        {
            output.line(printable(&fault));
            output.text(&witness.text(screen));
        }
        if let Some(stop) = finding.stop() {
            let contender = printable(&result.contender);
            output.line(format_args!("{contender} did not finish: {stop}"));
        }
    }
}

fn row(result: &AuditResult) -> Vec<String> {
    vec![
        printable(&result.contender),
        result.verdict.to_string(),
        result.tried.to_string(),
        or_dash(result.variables),
        or_dash(result.constraints),
        or_dash(result.fixed),
        or_dash(result.relaxation.map(|bound| format!("{bound:.2}"))),
        duration(result.elapsed.as_secs_f64()),
    ]
}

fn or_dash(figure: Option<impl ToString>) -> String {
    figure.map_or("-".to_owned(), |figure| figure.to_string())
}
