//! The flags that choose who takes part in a comparison.

use anyhow::Result;
use itertools::Itertools;

use crate::cli::flags::common::{Common, VariablesFlag, load_model};
use crate::cli::signals::SIGNALS;
use bulbs::formulation::require_solvers_fit;
use bulbs::{Comparison, Engine, Model, Program};

#[derive(clap::Args, Default)]
pub(in crate::cli) struct Programs {
    /// A source file or a command that reads the judge's input and writes the judge's answer; may be repeated
    #[arg(long = "with", value_name = "[NAME=]CMD", value_parser = Program::parse_named)]
    for_the_judge: Vec<Program>,
    /// A program that reads the puzzle as JSON and lists its solutions as JSON; may be repeated
    #[arg(long = "with-json", value_name = "[NAME=]CMD", value_parser = Program::parse_named)]
    for_json: Vec<Program>,
}

impl Programs {
    pub fn all(&self) -> Vec<Program> {
        self.for_the_judge
            .iter()
            .cloned()
            .chain(self.for_json.iter().cloned().map(Program::speaking_json))
            .collect()
    }

    /// With each source file built.
    pub fn ready(&self, common: &Common) -> Result<Vec<Program>> {
        let mut ready = Vec::new();
        for program in self.all() {
            if program.source_file().is_some() {
                // From now on there is a folder to remove.
                SIGNALS.defer();
            }
            let program = program.built(&common.limits())?;
            program.require_found()?;
            ready.push(program);
        }
        Ok(ready)
    }
}

#[derive(clap::Args, Default)]
pub(in crate::cli) struct Contenders {
    /// The engines to run [default: all three, or native alone beside models and programs]
    #[arg(long, value_delimiter = ',', value_name = "LIST", value_parser = super::values::engine())]
    engines: Vec<Engine>,
    /// A built-in model or a model file to run; may be repeated
    #[arg(long = "model", value_name = "NAME|FILE")]
    models: Vec<String>,
    /// Run every built-in model
    #[arg(long)]
    all_models: bool,
    /// A program that reads the puzzle as JSON and prints CNF, WCNF, LP or MPS; may be repeated
    #[arg(long = "encoder", value_name = "[NAME=]CMD", value_parser = Program::parse_named)]
    encoders: Vec<Program>,
    #[command(flatten)]
    variables: VariablesFlag,
    #[command(flatten)]
    programs: Programs,
    /// A SAT solver to run in place of varisat, on a DIMACS file as its last argument; may be
    /// repeated
    #[arg(long = "sat-solver", value_name = "[NAME=]CMD", value_parser = Program::parse_named)]
    sat_solvers: Vec<Program>,
    /// An ILP solver to run: cbc, highs, glpsol, scip, gurobi_cl, or a command with {model} and
    /// {solution}; may be repeated
    #[arg(long = "ilp-solver", value_name = "[NAME=]CMD", value_parser = Program::parse_named)]
    ilp_solvers: Vec<Program>,
}

impl Contenders {
    /// Whether the user has left the choice to us.
    pub fn are_default(&self) -> bool {
        self.engines.is_empty()
            && self.models.is_empty()
            && !self.all_models
            && self.encoders.is_empty()
            && self.programs.all().is_empty()
    }

    /// The flags for formulations, each with its value if it has one.
    pub fn formulations(&self) -> impl Iterator<Item = (&str, Option<String>)> {
        let models = self
            .models
            .iter()
            .map(|name| ("--model", Some(name.clone())));
        let encoders = self
            .encoders
            .iter()
            .map(|program| ("--encoder", Some(program.spelling())));
        let variables = self.variables.variables.as_ref();
        models
            .chain(encoders)
            .chain(variables.map(|spec| ("--variables", Some(spec.to_string()))))
            .chain(self.all_models.then_some(("--all-models", None)))
    }

    /// The value of `--engines`, if it was given.
    pub fn engines(&self) -> Option<String> {
        (!self.engines.is_empty()).then(|| self.engines.iter().join(","))
    }

    pub fn comparison(&self, common: &Common) -> Result<Comparison> {
        let models = self.load_models()?;
        let engines = match self.engines.as_slice() {
            [] if self.are_default() => &[Engine::Native, Engine::Sat, Engine::Ilp][..],
            [] => &[Engine::Native],
            engines => engines,
        };
        let mut in_use = engines.to_vec();
        in_use.extend(models.iter().flat_map(Model::possible_engines));
        require_solvers_fit(&self.sat_solvers, &self.ilp_solvers, &in_use)?;

        let mut comparison = Comparison::new()
            .engines(engines.iter().copied())
            .limits(common.limits());
        for model in models {
            comparison = comparison.model(model);
        }
        for program in self.programs.ready(common)? {
            comparison = comparison.program(program);
        }
        for program in &self.sat_solvers {
            comparison = comparison.sat_solver(program.clone());
        }
        for program in &self.ilp_solvers {
            comparison = comparison.ilp_solver(program.clone());
        }
        Ok(comparison)
    }

    fn load_models(&self) -> Result<Vec<Model>> {
        let mut models = Vec::new();
        if self.all_models {
            models = Model::built_in();
        }
        for name in &self.models {
            let is_included = self.all_models && Model::named(name).is_ok();
            if !is_included {
                models.push(load_model(name)?);
            }
        }
        models.extend(self.variables.load_encoders(&self.encoders)?);
        Ok(models)
    }
}
