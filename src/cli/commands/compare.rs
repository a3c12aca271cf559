//! `bulbs compare`

use std::sync::Mutex;

use anyhow::Result;

use crate::cli::batch::Batch;
use crate::cli::console::Output;
use crate::cli::contenders::Contenders;
use crate::cli::lock;
use crate::cli::options::{Common, Inputs, ObjectiveFlag};
use crate::cli::table::{Totals, duration, write_columns};
use bulbs::formats::results::Shard;
use bulbs::text::{counted, printable};
use bulbs::{Outcome, Report, Status};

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
    let shard = text.split_once('/').and_then(|(index, of)| {
        Some(Shard {
            index: index.parse().ok()?,
            of: of.parse().ok()?,
        })
    });
    shard
        .filter(|shard| (1..=shard.of).contains(&shard.index))
        .ok_or("expected K/N with K from 1 to N, such as 2/4")
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let mut comparison = self
            .contenders
            .comparison(common)?
            .objective(self.goal.objective)
            .repeat(self.repeat.into());
        comparison.count_limit = self.limit;
        let mut batch = Batch::new(&self.inputs.inputs, common)?;
        batch.shard = self.shard;
        let totals = Mutex::new(Totals::default());
        output.raise(
            batch.run_files(
                comparison
                    .programs
                    .iter()
                    .any(|program| !program.speaks_json),
                |items, workspace, output| {
                    let puzzles: Vec<_> =
                        items.iter().map(|item| item.entry.puzzle.clone()).collect();
                    for (item, report) in items
                        .iter()
                        .zip(comparison.run_file(&puzzles, workspace)?.reports)
                    {
                        lock(&totals).add(report.verdict());
                        output.raise(report.verdict().into());
                        if common.json {
                            output.json(&item.about(report.record(self.shard.unwrap_or_default())));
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
                    }
                    Ok(())
                },
            ),
        );
        let totals = lock(&totals);
        if !common.json && totals.total() > 0 {
            output.line(totals);
        }
        Ok(())
    }
}

fn write_table(report: &Report, output: &mut Output) {
    let heading = [
        "contender",
        "status",
        "answer",
        "time",
        "CPU",
        "encoding",
        "solving",
        "variables",
        "constraints",
        "calls",
        "search",
    ];
    let mut rows = Vec::new();
    for (name, outcome) in report.outcomes() {
        let mut row = vec![
            printable(name),
            outcome.status().to_string(),
            summary(outcome),
            duration(outcome.elapsed().as_secs_f64()),
            outcome
                .cpu_time()
                .map_or_else(|| "-".to_owned(), |time| duration(time.as_secs_f64())),
        ];
        if let Some(cost) = outcome.cost() {
            row.extend([cost.encode_seconds, cost.solve_seconds].map(duration));
            row.extend(
                [cost.variables, cost.constraints, cost.solver_calls]
                    .map(|number| number.to_string()),
            );
            let search = cost
                .conflicts
                .map(|conflicts| (conflicts, "conflict"))
                .or(cost.nodes.map(|nodes| (nodes, "node")));
            row.extend(search.map(|(steps, noun)| counted(steps as usize, noun)));
        }
        rows.push(row);
    }
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    rows.insert(
        0,
        heading[..columns]
            .iter()
            .map(|&title| title.to_owned())
            .collect(),
    );
    write_columns(output, "  ", 3, &rows);
    for (name, outcome) in report
        .outcomes()
        .filter(|(_, outcome)| outcome.status() == Status::Unknown)
    {
        output.line(format_args!(
            "  {} is undecided: {}",
            printable(name),
            outcome.reason().unwrap_or_default()
        ));
    }
    report
        .disagreements()
        .iter()
        .chain(report.notes())
        .for_each(|text| output.line(format_args!("  {}", printable(text))));
}

fn summary(outcome: &Outcome) -> String {
    let value = match (outcome.flowers(), outcome.bound(), outcome.bulb_indexes()) {
        (Some(flowers), Some(bound), _) if flowers < bound => {
            Some(format!("{flowers} to {bound} flowers"))
        }
        (Some(flowers), ..) => Some(counted(flowers, "flower")),
        (.., bulbs) => bulbs.map(|bulbs| counted(bulbs.len(), "bulb")),
    };
    let parts: Vec<_> = value
        .into_iter()
        .chain(outcome.count().map(|count| format!("count {count}")))
        .collect();
    if parts.is_empty() {
        "-".to_owned()
    } else {
        parts.join(", ")
    }
}
