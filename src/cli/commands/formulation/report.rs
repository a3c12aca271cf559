//! `bulbs report`

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::cli::exit::Exit;
use crate::cli::flags::common::Common;
use crate::cli::input::{Source, in_file};
use crate::cli::output::console::{CONSOLE, Output, located};
use crate::cli::output::files;
use crate::cli::output::table::{duration, write_columns};
use crate::cli::signals::SIGNALS;
use bulbs::formulation::{AtSize, Gap, Standing, TableFormat};
use bulbs::text::{counted, printable};
use bulbs::{Summary, Sweep};

const HEADING: [&str; 7] = [
    "contender",
    "solved",
    "of",
    "PAR-2",
    "median",
    "disagreements",
    "wrong",
];

const HEADING_BY_SIZE: [&str; 9] = [
    "contender",
    "size",
    "solved",
    "of",
    "median",
    "variables",
    "constraints",
    "conflicts",
    "nodes",
];

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  bulbs generate light-up --size 10x10 --count 20 | bulbs compare --json > results.jsonl
  bulbs report results.jsonl --svg cactus.svg")]
pub(in crate::cli) struct Flags {
    /// Files that `compare --json` wrote; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<OsString>,

    /// Print only the table, with sizes, in this format
    #[arg(long, value_name = "FORMAT", conflicts_with = "json")]
    to: Option<Table>,
    /// Give the results for each size of puzzle apart
    #[arg(long, value_name = "WHAT")]
    by: Option<Grouping>,

    /// Also write a plot to this file: a cactus plot, or with --by time against size
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Replace that file if it exists
    #[arg(long, requires = "svg")]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Grouping {
    Size,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Table {
    #[value(alias = "md")]
    Markdown,
    Csv,
    #[value(alias = "tex")]
    Latex,
}

impl From<Table> for TableFormat {
    fn from(table: Table) -> Self {
        match table {
            Table::Markdown => Self::Markdown,
            Table::Csv => Self::Csv,
            Table::Latex => Self::Latex,
        }
    }
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let sources: Vec<_> = self.files.iter().map(|path| Source::file(path)).collect();
        if let Some(path) = &self.svg {
            files::require_no_input(path)?;
        }
        SIGNALS.defer();
        let summary = read(&sources, output)?.summary();
        if summary.verdicts.is_empty() {
            if CONSOLE.is_stopping() {
                return Ok(());
            }
            bail!("the files hold no results");
        }

        for &verdict in &summary.verdicts {
            output.raise(verdict.into());
        }
        if !summary.is_whole() {
            output.raise(Exit::Undecided);
        }
        warn_of_flaws(&summary, output);
        let is_by_size = self.by.is_some() && summary.has_sizes();
        if self.by.is_some() && !is_by_size {
            output.remark(
                "note",
                "these results have no sizes; run `compare` again to get them",
            );
        }
        if common.json {
            output.line(summary.to_json());
        } else if let Some(table) = self.to {
            let lay_out = if is_by_size {
                Summary::table_by_size
            } else {
                Summary::table
            };
            output.text(&lay_out(&summary, table.into()));
            for disagreement in &summary.disagreements {
                output.remark("note", printable(disagreement));
            }
        } else {
            write_text(&summary, is_by_size, output);
        }
        if let Some(path) = &self.svg {
            let plot = if is_by_size {
                summary.plot_by_size()
            } else {
                summary.plot()
            };
            files::write_all(&[(path.clone(), plot.as_bytes())], self.force)?;
        }
        Ok(())
    }
}

/// All the results, or those that came before Ctrl-C.
fn read(sources: &[Source], output: &mut Output) -> Result<Sweep> {
    let mut sweep = Sweep::default();
    for source in sources {
        let warn = |warning| {
            output.remark("warning", located(&source.name, &warning));
            output.raise(Exit::Undecided);
        };
        let read = source.open().and_then(|file| sweep.read(file, warn));
        if read.is_err() && CONSOLE.is_stopping() {
            let name = printable(&source.name);
            output.remark(
                "note",
                format_args!("interrupted in {name}; the report has the results up to there"),
            );
            break;
        }
        read.map_err(in_file(&source.name))?;
    }
    Ok(sweep)
}

fn warn_of_flaws(summary: &Summary, output: &mut Output) {
    let mut warn = |warning: String| output.remark("warning", warning);
    if !summary.missing_shards.is_empty() {
        let shards = summary.missing_shards.join(", ");
        warn(format!(
            "missing shards: {shards} (or there were fewer puzzles than shards)"
        ));
    }
    for gap in &summary.gaps {
        warn(describe_gap(gap));
    }
    for repeat in &summary.repeated_shards {
        let puzzles = counted(repeat.puzzles, "puzzle");
        warn(format!(
            "shard {} is repeated; its {puzzles} count once",
            repeat.shard
        ));
    }
    if summary.unreadable > 0 {
        let puzzles = counted(summary.unreadable, "puzzle");
        warn(format!("{puzzles} could not be read by `compare`"));
    }
}

fn describe_gap(gap: &Gap) -> String {
    let source = printable(&gap.source);
    let puzzles = counted(gap.missing as usize, "puzzle");
    let first = itertools::join(&gap.first, ", ");
    let has_more = gap.missing > gap.first.len() as u64;
    let more = if has_more { ", ..." } else { "" };
    format!("{source} has no result for {puzzles}: number {first}{more}")
}

fn write_text(summary: &Summary, is_by_size: bool, output: &mut Output) {
    let mut rows = Vec::new();
    if is_by_size {
        rows.push(HEADING_BY_SIZE.map(String::from).to_vec());
        for standing in &summary.standings {
            rows.extend(standing.sizes.iter().map(|at| row_at_size(standing, at)));
        }
    } else {
        rows.push(HEADING.map(String::from).to_vec());
        rows.extend(summary.standings.iter().map(row));
    }
    write_columns(output, "", 1, &rows);
    for disagreement in &summary.disagreements {
        output.line(printable(disagreement));
    }
    output.line(summary.totals);
}

fn row(standing: &Standing) -> Vec<String> {
    vec![
        printable(&standing.label()),
        standing.solved.to_string(),
        standing.puzzles.to_string(),
        duration(standing.par2),
        standing.median.map_or("-".to_owned(), duration),
        standing.disagreements.to_string(),
        standing.wrong.to_string(),
    ]
}

fn row_at_size(standing: &Standing, at: &AtSize) -> Vec<String> {
    let mut row = vec![
        printable(&standing.label()),
        at.size().to_string(),
        at.solved.to_string(),
        at.puzzles.to_string(),
        at.median.map_or("-".to_owned(), duration),
    ];
    let figures = [at.variables, at.constraints, at.conflicts, at.nodes];
    row.extend(
        figures.map(|figure| figure.map_or("-".to_owned(), |figure| format!("{figure:.0}"))),
    );
    row
}
