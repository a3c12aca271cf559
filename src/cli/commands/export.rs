//! `bulbs export`

use std::ffi::OsString;
use std::io::{BufWriter, Write};

use anyhow::{Result, bail};

use crate::backend::{Backend, Formula, write};
use crate::base::error::{printable, quoted};
use crate::cli::console::{Output, Stream};
use crate::cli::exit::Exit;
use crate::cli::input::Loaded;
use crate::cli::options::{Common, ObjectiveFlag, load_model};
use crate::models::{decision_names, variable_notes};
use crate::{Engine, Model, Objective, Puzzle};

#[derive(clap::Args)]
#[command(after_help = "\
A garden exports a timeline model, with a horizon that is proven to be enough.

Examples:
  bulbs export 5x3:0a2gBb0B --model sat-runs --to cnf > board.cnf
  bulbs export 5x3:0a2gBb0B --model ilp-cells --objective most --to lp > board.lp
  bulbs generate garden --size 6x6 | bulbs export --model sat-timeline --to cnf --at-least 4 > garden.cnf")]
pub(in crate::cli) struct Flags {
    /// A file, game ID or link with one puzzle; `-` or nothing is standard input
    input: Option<OsString>,

    #[command(flatten)]
    question: Question,

    /// The file format
    #[arg(long, value_name = "FORMAT")]
    to: FileFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum FileFormat {
    /// DIMACS, for SAT solvers
    Cnf,
    /// Weighted clauses, for MaxSAT solvers
    Wcnf,
    /// CPLEX LP
    Lp,
    /// Free MPS; a maximum is written as the minimum of its negative
    Mps,
}

// What an exported model asks. `decode` takes the same flags.
#[derive(clap::Args)]
pub(super) struct Question {
    /// A built-in model (see `bulbs models`) or a model file
    #[arg(long, value_name = "NAME|FILE")]
    model: String,

    #[command(flatten)]
    pub goal: ObjectiveFlag,

    /// Ask for a placement with at least this many flowers
    #[arg(long, value_name = "K")]
    pub at_least: Option<u32>,
}

impl Question {
    /// The model, if it and the other flags fit the puzzle.
    pub fn model_for(&self, puzzle: &Puzzle) -> Result<Model> {
        let model = load_model(&self.model)?;
        model.require_applies_to(puzzle)?;
        self.goal.objective.require_applies_to(puzzle)?;
        if !model.is_one_formula() {
            bail!(
                "{} is a series of sub-models, not one model; a garden exports {}-timeline",
                quoted(model.name()),
                model.engine()
            );
        } else if self.at_least.is_some() && matches!(puzzle, Puzzle::LightUp(_)) {
            bail!("--at-least counts flowers, and is for gardens");
        }
        Ok(model)
    }
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let loaded = Loaded::read(self.input.as_ref(), common.hints(), output)?;
        let puzzle = &loaded.only()?.entry.puzzle;
        let model = self.question.model_for(puzzle)?;
        self.require_fit(&model, puzzle, common)?;
        let objective = self.question.goal.objective;
        let mut backend = Backend::new(common.solver().limits.start(), None);
        let formula = model.encode(puzzle, objective, &mut backend).and_then(|mut formula| {
            self.question.at_least.map_or(Ok(()), |flowers| formula.require_objective(flowers.into())).map(|()| formula)
        });
        let formula = match formula {
            Ok(formula) => formula,
            Err(stop) => {
                output.remark("note", format_args!("the model was not finished: {stop}"));
                output.raise(Exit::Undecided);
                return Ok(());
            }
        };
        let mut notes =
            vec![format!("{} {}, id {}, model {}", puzzle.kind(), puzzle.size(), puzzle.id(), printable(model.name()))];
        notes.extend(self.question.at_least.map(|flowers| format!("at least {flowers} flowers")));
        output.flush();
        let mut out = BufWriter::with_capacity(1 << 16, Stream);
        match formula {
            Formula::Cnf(cnf) => {
                notes.extend(variable_notes(puzzle));
                (if self.to == FileFormat::Cnf { write::dimacs } else { write::wcnf })(&mut out, &cnf, &notes)?;
            }
            Formula::Linear(linear) => {
                let minimise = objective == Objective::Fewest;
                let is_negated =
                    self.to == FileFormat::Mps && (objective == Objective::Most || matches!(puzzle, Puzzle::Garden(_)));
                notes.extend(is_negated.then(|| "the objective is negated: its minimum is minus the most".to_owned()));
                let labels = write::Labels { notes: &notes, names: &decision_names(puzzle), minimise };
                (if self.to == FileFormat::Lp { write::lp } else { write::mps })(&mut out, &linear, &labels)?;
            }
        }
        Ok(out.flush()?)
    }

    fn require_fit(&self, model: &Model, puzzle: &Puzzle, common: &Common) -> Result<()> {
        let (engine, formats) = match self.to {
            FileFormat::Cnf | FileFormat::Wcnf => (Engine::Sat, "lp or mps"),
            FileFormat::Lp | FileFormat::Mps => (Engine::Ilp, "cnf or wcnf"),
        };
        if common.json {
            bail!("`export` writes a model file, and has no --json");
        } else if model.engine() != engine {
            bail!(
                "{} is for the {} engine, so it exports as {formats}, not {}",
                quoted(model.name()),
                model.engine(),
                self.to
            );
        } else if self.to == FileFormat::Cnf && self.question.goal.objective != Objective::Any {
            bail!("a CNF has no objective; use --to wcnf");
        } else if self.to == FileFormat::Cnf && matches!(puzzle, Puzzle::Garden(_)) && self.question.at_least.is_none()
        {
            bail!("a CNF has no objective; ask for --at-least K flowers, or use --to wcnf");
        }
        Ok(())
    }
}
