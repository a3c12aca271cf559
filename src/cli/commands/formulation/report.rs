//! `bulbs report`

use std::ffi::OsString;

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::cli::console::{CONSOLE, Output, located};
use crate::cli::exit::Exit;
use crate::cli::files;
use crate::cli::input::{Source, in_file};
use crate::cli::options::Common;
use crate::cli::signals::SIGNALS;
use crate::cli::table::{Totals, duration, write_columns};
use bulbs::text::{counted, printable};
use bulbs::{Gap, Standing, Summary, Sweep, TableFormat};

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
    /// Also write a cactus plot to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Replace that file if it exists
    #[arg(long, requires = "svg")]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Table {
    #[value(alias = "md")]
    Markdown,
    Csv,
    #[value(alias = "tex")]
    Latex,
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let sources: Vec<_> = self.files.iter().map(|path| Source::file(path)).collect();
        self.svg
            .as_deref()
            .map_or(Ok(()), files::require_no_input)?;
        SIGNALS.defer();
        let summary = read(&sources, output)?.summary();
        if summary.verdicts.is_empty() && CONSOLE.is_stopping() {
            return Ok(());
        } else if summary.verdicts.is_empty() {
            bail!("the files hold no results");
        }
        let mut totals = Totals::default();
        for &verdict in &summary.verdicts {
            totals.add(verdict);
            output.raise(verdict.into());
        }
        remark_on_gaps(&summary, output);
        if common.json {
            output.line(summary.to_json());
        } else if let Some(table) = self.to {
            output.text(&summary.table(match table {
                Table::Markdown => TableFormat::Markdown,
                Table::Csv => TableFormat::Csv,
                Table::Latex => TableFormat::Latex,
            }));
            summary
                .disagreements
                .iter()
                .for_each(|text| output.remark("note", printable(text)));
        } else {
            write_standings(&summary.standings, output);
            summary
                .disagreements
                .iter()
                .for_each(|text| output.line(printable(text)));
            output.line(&totals);
        }
        let Some(path) = &self.svg else { return Ok(()) };
        files::write_all(&[(path.clone(), summary.plot().as_bytes())], self.force)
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

fn remark_on_gaps(summary: &Summary, output: &mut Output) {
    let missing = &summary.missing_shards;
    if !missing.is_empty() {
        output.remark(
            "warning",
            format_args!(
                "missing shards: {} (or there were fewer puzzles than shards)",
                missing.join(", ")
            ),
        );
        output.raise(Exit::Undecided);
    }
    for Gap {
        source: name,
        missing,
        first,
    } in summary.gaps.iter().cloned()
    {
        let (name, more) = (
            printable(&name),
            if missing > first.len() as u64 {
                ", ..."
            } else {
                ""
            },
        );
        let (missing, first) = (
            counted(missing as usize, "puzzle"),
            itertools::join(first, ", "),
        );
        output.remark(
            "warning",
            format_args!("{name} has no result for {missing}: number {first}{more}"),
        );
        output.raise(Exit::Undecided);
    }
    for (shard, puzzles) in &summary.repeated_shards {
        let puzzles = counted(*puzzles, "puzzle");
        output.remark(
            "warning",
            format_args!("shard {shard} is repeated; its {puzzles} count once"),
        );
    }
    if summary.unreadable > 0 {
        output.remark(
            "warning",
            format_args!(
                "{} could not be read by `compare`",
                counted(summary.unreadable, "puzzle")
            ),
        );
        output.raise(Exit::Undecided);
    }
}

fn write_standings(standings: &[Standing], output: &mut Output) {
    let mut rows = vec![
        [
            "contender",
            "solved",
            "of",
            "PAR-2",
            "median",
            "disagreements",
            "wrong",
        ]
        .map(String::from)
        .to_vec(),
    ];
    for standing @ Standing {
        puzzles,
        solved,
        par2,
        median,
        disagreements,
        wrong,
        ..
    } in standings
    {
        let median = median.map_or("-".to_owned(), duration);
        rows.push(vec![
            printable(&standing.label()),
            solved.to_string(),
            puzzles.to_string(),
            duration(*par2),
            median,
            disagreements.to_string(),
            wrong.to_string(),
        ]);
    }
    write_columns(output, "", 1, &rows);
}
