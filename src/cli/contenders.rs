//! The flags that choose who takes part in a comparison.

use anyhow::{Result, bail};
use itertools::Itertools;

use super::options::{Common, SatSolverFlag, load_model};
use crate::{Comparison, Engine, Model, Program};

#[derive(clap::Args)]
pub(super) struct Contenders {
    /// The engines to run [default: all three, or native alone beside models and programs]
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    engines: Vec<Engine>,

    /// A built-in model or a model file to run; may be repeated
    #[arg(long = "model", value_name = "NAME|FILE")]
    models: Vec<String>,

    /// Run every built-in model
    #[arg(long)]
    all_models: bool,

    /// A program that reads the judge's input and writes the judge's answer; may be repeated
    #[arg(long = "with", value_name = "CMD", value_parser = Program::parse)]
    programs: Vec<Program>,

    #[command(flatten)]
    outside: SatSolverFlag,
}

impl Contenders {
    /// Whether the user has left the choice to us.
    pub fn are_default(&self) -> bool {
        self.engines.is_empty() && self.models.is_empty() && !self.all_models && self.programs.is_empty()
    }

    /// These flags as words of a command line.
    pub fn words(&self) -> Vec<String> {
        let engines = (!self.engines.is_empty()).then(|| ("--engines", self.engines.iter().join(",")));
        let models = self.models.iter().map(|name| ("--model", name.clone()));
        let programs = self.programs.iter().map(|program| ("--with", program.line.clone()));
        let outside = self.outside.sat_solver.iter().map(|program| ("--sat-solver", program.line.clone()));
        let flags =
            itertools::chain!(engines, models, programs, outside).flat_map(|(flag, value)| [flag.to_owned(), value]);
        flags.chain(self.all_models.then(|| "--all-models".to_owned())).collect()
    }

    pub fn comparison(&self, common: &Common) -> Result<Comparison> {
        let mut models = if self.all_models { Model::built_in() } else { Vec::new() };
        for name in self.models.iter().filter(|name| !self.all_models || Model::named(name).is_err()) {
            models.push(load_model(name)?);
        }
        let has_sat = self.are_default()
            || self.engines.contains(&Engine::Sat)
            || models.iter().any(|model| model.engine() == Engine::Sat);
        if self.outside.sat_solver.is_some() && !has_sat {
            bail!("--sat-solver is for the sat engine, and no contender uses that; add it with --engines");
        }
        let mut comparison = match self.engines.as_slice() {
            [] if self.are_default() => Comparison::new(),
            [] => Comparison::new().engines([Engine::Native]),
            engines => Comparison::new().engines(engines.iter().copied()),
        };
        self.programs.iter().try_for_each(Program::require_found)?;
        comparison.programs.clone_from(&self.programs);
        comparison.settings = self.outside.apply(common.solver())?;
        Ok(models.into_iter().fold(comparison, Comparison::model))
    }
}
