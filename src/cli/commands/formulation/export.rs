//! `bulbs export`

use std::ffi::OsString;

use anyhow::{Result, bail};

use crate::cli::exit::Exit;
use crate::cli::flags::common::{Common, ObjectiveFlag, VariablesFlag, load_model};
use crate::cli::input::Loaded;
use crate::cli::output::console::{CONSOLE, Output, Stream};
use bulbs::formulation::ModelFormat;
use bulbs::{Export, Program, Puzzle};

#[derive(clap::Args)]
#[command(after_help = "\
A garden exports a timeline model, which holds all of it in one formula.

Examples:
  bulbs export 5x3:0a2gBb0B --model sat-runs --to cnf > board.cnf
  bulbs export 5x3:0a2gBb0B --model ilp-cells --objective most --to lp > board.lp
  bulbs generate garden --size 50x50 | bulbs export --model sat-timeline --to cnf \
--at-least 4 > garden.cnf")]
pub(in crate::cli) struct Flags {
    /// A file, game ID or link with one puzzle; `-` or nothing is standard input
    input: Option<OsString>,

    #[command(flatten)]
    question: Question,

    /// The file format
    #[arg(long, value_name = "FORMAT")]
    to: FileFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum FileFormat {
    /// DIMACS, for SAT solvers
    Cnf,
    /// Weighted clauses, for MaxSAT solvers
    Wcnf,
    /// CPLEX LP
    Lp,
    /// Free MPS; a maximum is written as the minimum of its negative
    Mps,
    /// For pseudo-Boolean solvers
    Opb,
}

impl From<FileFormat> for ModelFormat {
    fn from(format: FileFormat) -> Self {
        match format {
            FileFormat::Cnf => Self::Cnf,
            FileFormat::Wcnf => Self::Wcnf,
            FileFormat::Lp => Self::Lp,
            FileFormat::Mps => Self::Mps,
            FileFormat::Opb => Self::Opb,
        }
    }
}

// What an exported model asks. `decode` takes the same flags.
#[derive(clap::Args)]
pub(super) struct Question {
    /// A built-in model (see `bulbs models`) or a model file
    #[arg(long, value_name = "NAME|FILE", required_unless_present = "encoder")]
    model: Option<String>,
    /// A program that reads the puzzle as JSON and prints CNF, WCNF, LP or MPS
    #[arg(long, value_name = "CMD", conflicts_with = "model")]
    #[arg(value_parser = Program::parse_named)]
    encoder: Option<Program>,
    #[command(flatten)]
    variables: VariablesFlag,

    #[command(flatten)]
    goal: ObjectiveFlag,

    /// Ask for a placement with at least this many flowers
    #[arg(long, value_name = "K")]
    at_least: Option<u32>,
}

impl Question {
    /// The question, if it fits the puzzle.
    pub fn about(&self, puzzle: &Puzzle) -> Result<Export> {
        let model = match self.variables.load_encoders(self.encoder.as_slice())?.pop() {
            Some(encoder) => encoder,
            None => load_model(self.model.as_deref().unwrap_or_default())?,
        };
        let mut export = Export::new(model).objective(self.goal.objective);
        if let Some(flowers) = self.at_least {
            export = export.at_least(flowers);
        }
        export.require_fits(puzzle)?;
        Ok(export)
    }
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let loaded = Loaded::read(self.input.as_ref(), common.hints(), output)?;
        let puzzle = loaded.only()?.entry.puzzle();
        let export = self.question.about(puzzle)?.limits(common.limits());
        if common.json {
            bail!("`export` writes a model file, and has no --json");
        }
        output.flush();
        CONSOLE.set_idle(false);
        let written = export.write(Stream, self.to.into(), puzzle)?;
        if let Some(stop) = written.stop() {
            output.remark("note", format_args!("the model was not finished: {stop}"));
            output.raise(Exit::Undecided);
        }
        Ok(())
    }
}
