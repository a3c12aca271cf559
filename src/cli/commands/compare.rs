//! `bulbs compare`

use std::sync::Mutex;

use anyhow::Result;

use crate::cli::flags::common::{Common, Inputs, ObjectiveFlag};
use crate::cli::flags::contenders::Contenders;
use crate::cli::input::Item;
use crate::cli::input::batch::Batch;
use crate::cli::lock;
use crate::cli::output::console::Output;
use crate::cli::output::table::{duration, write_columns};
use bulbs::compare::Totals;
use bulbs::formats::results::Shard;
use bulbs::text::{counted, printable};
use bulbs::{Comparison, Outcome, Report, Status, Workspace};

const HEADING: &str =
    "contender status answer time CPU encoding solving variables constraints calls search";
/// The columns that hold words, and are aligned left.
const TEXT_COLUMNS: usize = 3;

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

    /// Run each contender this many times in turns, and give its median times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    repeat: u16,
    /// Take only every Nth puzzle, starting with the Kth
    #[arg(long, value_name = "K/N", value_parser = shard)]
    shard: Option<Shard>,

    // A comparison never falls back, but a script may pass the flags of `solve`.
    #[arg(long, hide = true)]
    no_fallback: bool,
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    const EXPECTED: &str = "expected K/N with K from 1 to N, such as 2/4";
    let (index, of) = text.split_once('/').ok_or(EXPECTED)?;
    let index = index.parse().or(Err(EXPECTED))?;
    let of = of.parse().or(Err(EXPECTED))?;
    if !(1..=of).contains(&index) {
        return Err(EXPECTED);
    }
    Ok(Shard { index, of })
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let comparison = self.comparison(common)?;
        let mut batch = Batch::new(&self.inputs.inputs, common)?;
        batch.shard = self.shard;
        let totals = Mutex::new(Totals::default());
        let compare_file = |items: &[Item], _: &mut Workspace, output: &mut Output| {
            let puzzles: Vec<_> = items
                .iter()
                .map(|item| item.entry.puzzle().clone())
                .collect();
            let limits = common.limits().threads(items[0].threads);
            let reports = comparison.clone().limits(limits).run_together(&puzzles)?;
            for (&item, report) in items.iter().zip(reports) {
                lock(&totals).add(report.verdict());
                output.raise(report.verdict().into());
                if common.json {
                    output.json(&item.about(report.in_shard(self.shard.unwrap_or_default())));
                } else {
                    write_report(item, &report, output);
                }
            }
            Ok(())
        };
        output.raise(batch.run_files(comparison.wants_whole_files(), compare_file));
        let totals = lock(&totals);
        if !common.json && totals.puzzles > 0 {
            output.line(totals);
        }
        Ok(())
    }

    fn comparison(&self, common: &Common) -> Result<Comparison> {
        let comparison = self.contenders.comparison(common)?;
        let comparison = comparison
            .objective(self.goal.objective)
            .repeat(self.repeat.into());
        Ok(match self.limit {
            Some(limit) => comparison.count_up_to(limit),
            None => comparison,
        })
    }
}

fn write_report(item: Item, report: &Report, output: &mut Output) {
    let puzzle = item.entry.puzzle();
    let heading = format!("{} ({} {})", item.place(), puzzle.kind(), puzzle.size());
    output.line(format_args!("{heading}: {}", report.verdict()));
    write_table(report, output);
    for (name, outcome) in report.outcomes() {
        if let Some(stop) = outcome
            .stop()
            .filter(|_| outcome.status() == Status::Unknown)
        {
            output.line(format_args!("  {} is undecided: {stop}", printable(name)));
        }
    }
    for text in report.disagreements().iter().chain(report.notes()) {
        output.line(format_args!("  {}", printable(text)));
    }
    output.line("");
}

fn write_table(report: &Report, output: &mut Output) {
    let mut rows: Vec<_> = report
        .outcomes()
        .map(|(name, outcome)| row(name, outcome))
        .collect();
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let heading = HEADING.split(' ').take(columns).map(String::from);
    rows.insert(0, heading.collect());
    write_columns(output, "  ", TEXT_COLUMNS, &rows);
}

/// Only a model has the columns from `encoding` on.
fn row(name: &str, outcome: &Outcome) -> Vec<String> {
    let cpu_time = outcome.cpu_time().map(|time| duration(time.as_secs_f64()));
    let mut row = vec![
        printable(name),
        outcome.status().to_string(),
        answer(outcome),
        duration(outcome.elapsed().as_secs_f64()),
        cpu_time.unwrap_or_else(|| "-".to_owned()),
    ];
    if let Some(cost) = outcome.cost() {
        row.extend([cost.encode_seconds, cost.solve_seconds].map(duration));
        let sizes = [cost.variables, cost.constraints, cost.solver_calls];
        row.extend(sizes.map(|size| size.to_string()));
        let conflicts = cost
            .conflicts
            .map(|count| counted(count as usize, "conflict"));
        let nodes = cost.nodes.map(|count| counted(count as usize, "node"));
        row.extend(conflicts.or(nodes));
    }
    row
}

fn answer(outcome: &Outcome) -> String {
    let mut parts = Vec::new();
    match (outcome.flowers(), outcome.bound()) {
        (Some(flowers), Some(bound)) if flowers < bound => {
            parts.push(format!("{flowers} to {bound} flowers"))
        }
        (Some(flowers), _) => parts.push(counted(flowers, "flower")),
        (None, _) => parts.extend(outcome.bulbs().map(|bulbs| counted(bulbs.len(), "bulb"))),
    }
    match outcome.count() {
        Some(_) if outcome.stop().is_some() => parts.push("count unknown".to_owned()),
        Some(count) => parts.push(format!("count {count}")),
        None => {}
    }
    if parts.is_empty() {
        "-".to_owned()
    } else {
        parts.join(", ")
    }
}
