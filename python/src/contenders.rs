//! The options that say who solves: engines, models, encoders, programs and solvers.

use std::fs::File;

use bulbs::formats::read_text;
use bulbs::formulation::{Variables, require_solvers_fit};
use bulbs::{Comparison, Engine, Error, Limits, Model, Program, Solver};
use pyo3::prelude::*;

use crate::error::refusal;
use crate::options::{Given, Options, parse};
use crate::watch::Watch;

/// A command, or the name of a function from text to text, and that function.
#[derive(FromPyObject)]
enum Runnable {
    Command(String),
    Function(String, Py<PyAny>),
}

pub struct Contenders {
    pub engines: Vec<Engine>,
    /// Encoders too.
    pub models: Vec<Model>,
    pub programs: Vec<Program>,
    pub sat_solvers: Vec<Program>,
    pub ilp_solvers: Vec<Program>,
}

impl Contenders {
    pub fn of(options: &Options, watch: &mut Watch) -> PyResult<Self> {
        let mut programs = |name| programs(options, name, watch);
        let mut contest_and_json = programs("programs")?;
        contest_and_json.extend(programs("solvers")?.into_iter().map(Program::speaking_json));
        let engines: Vec<String> = options.or_default("engines")?;
        let engines = engines.iter().map(|name| parse("engine", name));
        Ok(Self {
            engines: engines.collect::<PyResult<_>>()?,
            models: models(options, programs("encoders")?)?,
            programs: contest_and_json,
            sat_solvers: programs("sat_solvers")?,
            ilp_solvers: programs("ilp_solvers")?,
        })
    }

    /// Whether the user has left the choice to us.
    pub fn are_default(&self) -> bool {
        self.engines.is_empty() && self.models.is_empty() && self.programs.is_empty()
    }

    /// Whether anything but the native engine and `auto` is asked for.
    pub fn go_beyond_native(&self) -> bool {
        let is_native = |engine: &Engine| matches!(engine, Engine::Native | Engine::Auto);
        !self.engines.iter().all(is_native)
            || !self.models.is_empty()
            || !self.sat_solvers.is_empty()
            || !self.ilp_solvers.is_empty()
    }

    /// It is an error if an outside solver is for none of the models and these engines.
    pub fn require_solvers_fit(&self, engines: &[Engine]) -> Result<(), Error> {
        let mut in_use = engines.to_vec();
        in_use.extend(self.models.iter().flat_map(Model::possible_engines));
        require_solvers_fit(&self.sat_solvers, &self.ilp_solvers, &in_use)
    }

    /// For a task that takes one of each.
    pub fn solver(mut self) -> PyResult<Solver> {
        if self.engines.len() + self.models.len() > 1 {
            return Err(refusal("give only one of engine, model and encoder"));
        }
        let implied = match (self.engines.first(), self.models.first()) {
            (None, None) if self.sat_solvers.is_empty() => &[Engine::Ilp],
            (None, None) => &[Engine::Sat],
            _ => &self.engines[..],
        };
        self.require_solvers_fit(implied).map_err(refusal)?;
        Ok(Solver::new()
            .given(self.engines.pop(), Solver::engine)
            .given(self.models.pop(), Solver::model)
            .given(self.sat_solvers.pop(), Solver::sat_solver)
            .given(self.ilp_solvers.pop(), Solver::ilp_solver))
    }

    /// This builds any source files.
    pub fn comparison(self, limits: &Limits) -> Result<Comparison, Error> {
        let mut comparison = Comparison::new().limits(limits.clone());
        if !self.engines.is_empty() {
            comparison = comparison.engines(self.engines.iter().copied());
        } else if !self.are_default() {
            comparison = comparison.engines([Engine::Native]);
        }
        self.require_solvers_fit(comparison.chosen_engines())?;
        for program in self.programs {
            comparison = comparison.program(program.built(limits)?);
        }
        comparison = self.models.into_iter().fold(comparison, Comparison::model);
        comparison = (self.sat_solvers.into_iter()).fold(comparison, Comparison::sat_solver);
        Ok((self.ilp_solvers.into_iter()).fold(comparison, Comparison::ilp_solver))
    }
}

fn programs(options: &Options, name: &str, watch: &mut Watch) -> PyResult<Vec<Program>> {
    let runnables: Vec<Runnable> = options.or_default(name)?;
    let program = |runnable| match runnable {
        Runnable::Command(line) => Program::parse_named(&line).map_err(refusal),
        Runnable::Function(name, function) => Ok(Program::function(&name, watch.lend(function))),
    };
    runnables.into_iter().map(program).collect()
}

fn models(options: &Options, encoders: Vec<Program>) -> PyResult<Vec<Model>> {
    let mut models = Vec::new();
    if options.or_default("all_models")? {
        models = Model::built_in();
    }
    for name in options.or_default::<Vec<String>>("models")? {
        let model = Model::named_or_read(&name, |path| {
            let file = File::open(path).map_err(Error::io)?;
            read_text(file, Model::MAX_FILE_BYTES)
        });
        models.push(model.map_err(refusal)?);
    }
    let variables: Option<Variables> = options.parsed("variables")?;
    if variables.is_some() && encoders.is_empty() {
        return Err(refusal(
            "variables says how to read an encoder, and there is none",
        ));
    }
    for encoder in encoders {
        encoder.require_found().map_err(refusal)?;
        let variables = variables.clone().unwrap_or_default();
        models.push(Model::encoder_with(encoder, variables));
    }
    Ok(models)
}
