//! Flags that several commands share.
//!
//! clap would show a doc comment on one of these structs as the text of each command that uses it.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use bulbs::formulation::{Variables, require_solvers_fit};
use clap::{Args, ColorChoice};

use crate::cli::flags::values;
use crate::cli::input::{Item, Source};
use crate::cli::output::console::{CONSOLE, Output};
use bulbs::Program;
use bulbs::PuzzleKind;
use bulbs::draw::Screen;
use bulbs::formats::{Format, Hints, read_text};
use bulbs::{Engine, Limits, Model, Solver};
use bulbs::{Objective, Position};

/// More threads than this would only cost memory.
const MAX_THREADS: usize = 1024;

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub(in crate::cli) struct Common {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,

    /// Time for each engine or program on each puzzle; 0 is no limit [default: 60, or 2 in a contest]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// The input's format, in place of detection
    #[arg(long, global = true, value_name = "FORMAT", hide_possible_values = true, value_parser = values::format())]
    from: Option<Format>,

    /// Which puzzle the input is, in place of detection; light-up also means the standard rules
    #[arg(long, global = true, value_parser = values::puzzle_kind())]
    puzzle: Option<PuzzleKind>,

    /// When pictures have colour; NO_COLOR turns `auto` off
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, or 0 for no limit")?;
    let limit = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::ZERO);
    Ok(if seconds > 0.0 && seconds < 1.0 {
        limit.max(Duration::from_nanos(1))
    } else {
        limit
    })
}

pub(in crate::cli) fn picture_format(text: &str) -> Result<Format, &'static str> {
    [Format::Text, Format::Svg]
        .into_iter()
        .find(|format| format.to_string() == text)
        .ok_or("expected text or svg")
}

impl Common {
    pub fn threads(&self) -> usize {
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, usize::from)
            .min(MAX_THREADS)
    }

    pub fn hints(&self) -> Hints {
        Hints {
            format: self.from,
            puzzle: self.puzzle,
            ignores_marks: true,
        }
    }

    /// The time limit and Ctrl-C, on one thread.
    pub fn limits(&self) -> Limits {
        self.limits_or(Limits::new().time_allowed())
    }

    /// The same, with another time limit unless one is given.
    pub fn limits_or(&self, usual: Option<Duration>) -> Limits {
        let time = self.time_limit.or(usual).filter(|limit| !limit.is_zero());
        Limits::new().time(time).handle(CONSOLE.handle.clone())
    }

    pub fn solver(&self) -> Solver {
        Solver::new().limits(self.limits())
    }

    pub fn screen(&self) -> Screen {
        let stdout = std::io::stdout();
        let has_colour = match self.color {
            ColorChoice::Auto => {
                anstream::AutoStream::choice(&stdout) != anstream::ColorChoice::Never
            }
            choice => choice == ColorChoice::Always,
        };
        match (has_colour, stdout.is_terminal()) {
            (true, _) => Screen::Colour,
            (false, true) => Screen::Monochrome,
            (false, false) => Screen::Plain,
        }
    }
}

#[derive(Args)]
pub(in crate::cli) struct Inputs {
    /// Files, game IDs or links; `-` or nothing is standard input
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<std::ffi::OsString>,
}

#[derive(Args)]
pub(in crate::cli) struct ObjectiveFlag {
    /// Which solution of a Light Up board is wanted
    #[arg(long, default_value = "any", value_parser = values::objective())]
    pub objective: Objective,
}

#[derive(Args)]
pub(in crate::cli) struct SolverFlags {
    /// A SAT solver to run in place of varisat; it gets a DIMACS file as its last argument
    #[arg(long, value_name = "CMD", value_parser = Program::parse_named)]
    pub sat_solver: Option<Program>,

    /// An ILP solver to run: cbc, highs, glpsol, scip, gurobi_cl, or a command with {model} and {solution}
    #[arg(long, value_name = "CMD", value_parser = Program::parse_named)]
    pub ilp_solver: Option<Program>,
}

impl SolverFlags {
    /// It is an error if a solver cannot start, or is for none of these engines.
    pub fn require_fit(&self, engines: &[Engine]) -> Result<()> {
        let (sat, ilp) = (self.sat_solver.as_slice(), self.ilp_solver.as_slice());
        Ok(require_solvers_fit(sat, ilp, engines)?)
    }
}

#[derive(Args, Default)]
pub(in crate::cli) struct VariablesFlag {
    /// Where the encoder has its decisions: `cells`, or a pattern for their names such as x_{r0}_{c0}
    #[arg(long, value_name = "SPEC")]
    pub variables: Option<Variables>,
}

impl VariablesFlag {
    pub fn load_encoders(&self, programs: &[Program]) -> Result<Vec<Model>> {
        if programs.is_empty() && self.variables.is_some() {
            bail!("--variables says how to read an --encoder, and there is none");
        }
        let mut models = Vec::new();
        for program in programs {
            program.require_found()?;
            let variables = self.variables.clone().unwrap_or_default();
            models.push(Model::encoder_with(program.clone(), variables));
        }
        Ok(models)
    }
}

#[derive(Args)]
pub(in crate::cli) struct EngineFlags {
    /// The engine [default: auto]
    #[arg(long, value_parser = values::engine())]
    engine: Option<Engine>,

    /// A built-in model (see `bulbs models`) or a model file; implies its engine
    #[arg(long, value_name = "NAME|FILE")]
    model: Option<String>,
    /// A program that reads the puzzle as JSON and prints CNF, WCNF, LP or MPS
    #[arg(long, value_name = "CMD", conflicts_with_all = ["model", "engine"], value_parser = Program::parse_named)]
    encoder: Option<Program>,
    #[command(flatten)]
    variables: VariablesFlag,
    #[command(flatten)]
    outside: SolverFlags,
}

impl EngineFlags {
    pub fn runs_programs(&self) -> bool {
        self.encoder.is_some()
            || self.outside.sat_solver.is_some()
            || self.outside.ilp_solver.is_some()
    }

    pub fn solver(&self, common: &Common) -> Result<Solver> {
        let mut model = self.variables.load_encoders(self.encoder.as_slice())?.pop();
        if let Some(name) = &self.model {
            model = Some(load_model(name)?);
        }
        let engines = match (&model, self.engine) {
            (Some(model), Some(engine)) if model.engine() != engine => {
                let its = model.engine();
                bail!("the model is for the {its} engine, but --engine is {engine}");
            }
            (Some(model), _) => model.possible_engines().to_vec(),
            (None, Some(engine)) => vec![engine],
            (None, None) if self.outside.sat_solver.is_some() => vec![Engine::Sat],
            (None, None) => vec![Engine::Ilp],
        };
        self.outside.require_fit(&engines)?;

        let mut solver = common.solver().engine(self.engine.unwrap_or_default());
        if let Some(model) = model {
            solver = solver.model(model);
        }
        if let Some(program) = &self.outside.sat_solver {
            solver = solver.sat_solver(program.clone());
        }
        if let Some(program) = &self.outside.ilp_solver {
            solver = solver.ilp_solver(program.clone());
        }
        Ok(solver)
    }
}

pub(in crate::cli) fn load_model(name: &str) -> Result<Model> {
    let read = |path: &Path| {
        let file = Source::file(path.as_os_str()).open()?;
        read_text(file, Model::MAX_FILE_BYTES)
    };
    Ok(Model::named_or_read(name, read)?)
}

#[derive(Args)]
pub(in crate::cli) struct MarksFlag {
    /// Honour the bulbs and dots of the input
    #[arg(long)]
    pub keep_marks: bool,
}

impl MarksFlag {
    /// The position, if it has marks that are to be kept. Any others get a warning.
    pub fn position_to_keep(&self, item: Item, output: &mut Output) -> Option<Position> {
        if !item.entry.has_marks() {
            return None;
        } else if self.keep_marks {
            return item.entry.position();
        }
        let advice = "ignored the bulbs and dots; --keep-marks honours them";
        output.remark("warning", format_args!("{}: {advice}", item.place()));
        None
    }
}
