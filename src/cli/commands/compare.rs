//! `bulbs compare`

use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;
use serde::Serialize;

use crate::base::error::{counted, printable};
use crate::base::platform::lock;
use crate::cli::batch::Batch;
use crate::cli::console::Output;
use crate::cli::input::Item;
use crate::cli::json::{self, Named};
use crate::cli::options::{Common, Inputs, ObjectiveFlag, SatSolverFlag, load_model};
use crate::cli::table::{Tally, duration, write_columns};
use crate::outside::process::Program;
use crate::tasks::report::sweep::Shard;
use crate::{Comparison, Engine, Model, Outcome, Report, Status, Verdict};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  bulbs compare 5x3:0a2gBb0B
  bulbs compare 4x4:eBj --all-models --objective most --limit 100
  bulbs compare 5x3:0a2gBb0B --with 'bulbs solve --engine sat'")]
pub(in crate::cli) struct Flags {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    contenders: Contenders,

    /// Also compare the number of solutions, up to this many
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    #[command(flatten)]
    goal: ObjectiveFlag,

    /// Take only every Nth puzzle, starting with the Kth
    #[arg(long, value_name = "K/N", value_parser = shard)]
    shard: Option<Shard>,

    // A comparison never falls back, but a script may pass the flags of `solve`.
    #[arg(long, hide = true)]
    no_fallback: bool,
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let shard =
        text.split_once('/').and_then(|(index, of)| Some(Shard { index: index.parse().ok()?, of: of.parse().ok()? }));
    shard.filter(|shard| (1..=shard.of).contains(&shard.index)).ok_or("expected K/N with K from 1 to N, such as 2/4")
}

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

#[derive(Serialize)]
struct Json<'a> {
    verdict: Named<Verdict>,
    time_limit: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<u64>,
    shard: Shard,
    results: Vec<Contended<'a>>,
    disagreements: &'a [String],
}

#[derive(Serialize)]
struct Contended<'a> {
    contender: &'a str,
    #[serde(flatten)]
    solved: json::Solved<'a>,
    #[serde(flatten)]
    cost: Option<Cost>,
}

#[derive(Serialize)]
struct Cost {
    variables: usize,
    constraints: usize,
    solver_calls: usize,
    encode_seconds: f64,
    solve_seconds: f64,
}

impl Cost {
    fn of(outcome: &Outcome) -> Option<Self> {
        outcome.effort.map(|effort| Self {
            variables: effort.variables,
            constraints: effort.constraints,
            solver_calls: effort.solver_calls,
            encode_seconds: outcome.elapsed().saturating_sub(effort.solving).as_secs_f64(),
            solve_seconds: effort.solving.as_secs_f64(),
        })
    }
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let mut comparison = self.contenders.comparison(common)?.objective(self.goal.objective);
        comparison.count_limit = self.limit;
        let mut batch = Batch::new(&self.inputs.inputs, common)?;
        batch.shard = self.shard;
        let tally = Mutex::new(Tally::default());
        output.raise(batch.run(|item, workspace, output| {
            let report = comparison.run_in(&item.entry.puzzle, workspace)?;
            lock(&tally).add(report.verdict());
            output.raise(report.verdict().into());
            if common.json {
                self.write_json(item, &report, comparison.settings.limits.time, output);
            } else {
                output.line(format_args!(
                    "{} ({} {}): {}",
                    item.place(),
                    item.entry.puzzle.kind(),
                    item.entry.puzzle.size(),
                    report.verdict()
                ));
                write_table(&report, output);
                output.line("");
            }
            Ok(())
        }));
        let tally = lock(&tally);
        if !common.json && tally.total() > 0 {
            output.line(tally);
        }
        Ok(())
    }

    fn write_json(&self, item: Item, report: &Report, time_limit: Option<Duration>, output: &mut Output) {
        let result = |(contender, outcome)| {
            let solved = json::Solved::new(&item.entry.puzzle, outcome, self.goal.objective);
            Contended { contender, solved, cost: Cost::of(outcome) }
        };
        let body = Json {
            verdict: Named(report.verdict()),
            time_limit: time_limit.unwrap_or_default().as_secs_f64(),
            limit: self.limit,
            shard: self.shard.unwrap_or(Shard { index: 1, of: 1 }),
            results: report.outcomes().map(result).collect(),
            disagreements: report.disagreements(),
        };
        output.json(&json::about(item, body));
    }
}

fn write_table(report: &Report, output: &mut Output) {
    let has_models = report.outcomes().any(|(_, outcome)| outcome.effort.is_some());
    let heading = ["contender", "status", "answer", "time", "encoding", "solving", "variables", "constraints", "calls"];
    let mut rows =
        vec![heading[..if has_models { heading.len() } else { 4 }].iter().map(|&title| title.to_owned()).collect()];
    for (name, outcome) in report.outcomes() {
        let mut row = vec![
            printable(name),
            outcome.status().to_string(),
            summary(outcome),
            duration(outcome.elapsed().as_secs_f64()),
        ];
        if let Some(cost) = Cost::of(outcome) {
            row.extend([cost.encode_seconds, cost.solve_seconds].map(duration));
            row.extend([cost.variables, cost.constraints, cost.solver_calls].map(|number| number.to_string()));
        }
        rows.push(row);
    }
    write_columns(output, "  ", 3, &rows);
    for (name, outcome) in report.outcomes().filter(|(_, outcome)| outcome.status() == Status::Unknown) {
        output.line(format_args!("  {} is undecided: {}", printable(name), outcome.reason().unwrap_or_default()));
    }
    report.disagreements().iter().for_each(|text| output.line(format_args!("  {}", printable(text))));
}

fn summary(outcome: &Outcome) -> String {
    let value = match (outcome.flowers(), outcome.bound(), outcome.bulb_indexes()) {
        (Some(flowers), Some(bound), _) if flowers < bound => Some(format!("{flowers} to {bound} flowers")),
        (Some(flowers), ..) => Some(counted(flowers, "flower")),
        (.., bulbs) => bulbs.map(|bulbs| counted(bulbs.len(), "bulb")),
    };
    let parts: Vec<_> = value.into_iter().chain(outcome.count().map(|count| format!("count {count}"))).collect();
    if parts.is_empty() { "-".to_owned() } else { parts.join(", ") }
}
