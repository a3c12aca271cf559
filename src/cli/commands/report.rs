//! `bulbs report`

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde::Serialize;

use crate::base::error::{Error, counted, printable};
use crate::cli::console::{Output, located};
use crate::cli::exit::Exit;
use crate::cli::input::{Source, in_file};
use crate::cli::json;
use crate::cli::options::Common;
use crate::cli::table::{Tally, duration, write_columns};
use crate::draw::cactus;
use crate::formats::as_utf8;
use crate::tasks::report::sweep::{Standing, Sweep, Table};

/// A line of results holds the bulbs of every contender, so it can be far longer than its puzzle.
const MAX_LINE_BYTES: u64 = 1 << 29;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  bulbs generate light-up --size 10x10 --count 20 | bulbs compare --json > results.jsonl
  bulbs report results.jsonl --svg cactus.svg")]
pub(in crate::cli) struct Flags {
    /// Files that `compare --json` wrote; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<OsString>,

    /// Also write a cactus plot to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Replace that file if it exists
    #[arg(long, requires = "svg")]
    force: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    puzzles: usize,
    #[serde(flatten)]
    tally: &'a Tally,
    contenders: &'a [Standing],
    missing_shards: &'a [String],
    missing_puzzles: u64,
    repeated_shards: Vec<String>,
    disagreements: &'a [String],
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let mut sweep = Sweep::default();
        for source in self.files.iter().map(|path| Source::file(path)) {
            read(&source, &mut sweep, output).map_err(in_file(&source.name))?;
        }
        let Table { standings, verdicts, disagreements } = sweep.table();
        if verdicts.is_empty() {
            bail!("the files hold no results");
        }
        let mut tally = Tally::default();
        for verdict in verdicts {
            tally.add(verdict);
            output.raise(verdict.into());
        }
        let missing = sweep.missing_shards();
        remark_on_gaps(&sweep, &missing, output);
        let place = |origin: &crate::tasks::report::sweep::Origin| {
            format!("{}:{}", origin.name, origin.line.unwrap_or(origin.index))
        };
        let disagreements: Vec<_> =
            disagreements.iter().map(|(origin, text)| format!("{}: {text}", place(origin))).collect();
        if common.json {
            let repeated_shards = sweep.repeated_shards().map(|(shard, _)| shard).collect();
            let body = Json {
                puzzles: tally.total(),
                tally: &tally,
                contenders: &standings,
                missing_shards: &missing,
                missing_puzzles: sweep.gaps().fold(0, |all, (_, missing, _)| missing.saturating_add(all)),
                repeated_shards,
                disagreements: &disagreements,
            };
            output.json(&json::versioned(body));
        } else {
            write_standings(&standings, output);
            disagreements.iter().for_each(|text| output.line(printable(text)));
            output.line(&tally);
        }
        let Some(path) = &self.svg else { return Ok(()) };
        let name = printable(&path.to_string_lossy());
        match if self.force { File::create(path) } else { File::create_new(path) } {
            Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {
                bail!("{name} exists; choose another name, or replace it with --force")
            }
            file => file
                .and_then(|mut file| file.write_all(cactus::plot(&standings).as_bytes()))
                .with_context(|| format!("{name} cannot be written")),
        }
    }
}

fn read(source: &Source, sweep: &mut Sweep, output: &mut Output) -> Result<(), Error> {
    let unreadable = |error: std::io::Error| Error::input(error.to_string());
    let mut file = BufReader::new(as_utf8(source.open()?).map_err(unreadable)?);
    let mut bytes = Vec::new();
    for number in 1.. {
        bytes.clear();
        match file.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).map_err(unreadable)? as u64 {
            0 => break,
            MAX_LINE_BYTES => return Err(Error::at(number, "the line is longer than the limit of 512 MiB")),
            _ => {}
        }
        let text = String::from_utf8_lossy(&bytes);
        for line in
            text.split('\r').map(|line| line.trim_start_matches('\u{feff}').trim()).filter(|line| !line.is_empty())
        {
            if let Some(whole) = after_cut(line) {
                output.remark("warning", located(&source.name, &Error::at(number, "skipped a line that is cut off")));
                output.raise(Exit::Undecided);
                whole.map_or(Ok(()), |whole| sweep.add(whole)).map_err(|error| error.or_line(number))?;
            } else {
                sweep.add(line).map_err(|error| error.or_line(number))?;
            }
        }
    }
    Ok(())
}

/// `None` unless a killed job cut this line off. If files were then joined, the next one's first
/// line follows without a break, and is given.
fn after_cut(line: &str) -> Option<Option<&str>> {
    let error = serde_json::from_str::<serde::de::IgnoredAny>(line).err().filter(|_| line.starts_with('{'))?;
    match line.rfind("{\"version\":") {
        Some(start @ 1..) => Some(Some(&line[start..]).filter(|rest| after_cut(rest).is_none())),
        _ => error.is_eof().then_some(None),
    }
}

fn remark_on_gaps(sweep: &Sweep, missing: &[String], output: &mut Output) {
    if !missing.is_empty() {
        output.remark(
            "warning",
            format_args!("missing shards: {} (or there were fewer puzzles than shards)", missing.join(", ")),
        );
        output.raise(Exit::Undecided);
    }
    for (name, missing, first) in sweep.gaps() {
        let (name, more) = (printable(name), if missing > first.len() as u64 { ", ..." } else { "" });
        let (missing, first) = (counted(missing as usize, "puzzle"), itertools::join(first, ", "));
        output.remark("warning", format_args!("{name} has no result for {missing}: number {first}{more}"));
        output.raise(Exit::Undecided);
    }
    for (shard, puzzles) in sweep.repeated_shards() {
        output.remark("warning", format_args!("shard {shard} is repeated; its {puzzles} count once"));
    }
    if sweep.unreadable > 0 {
        output
            .remark("warning", format_args!("{} could not be read by `compare`", counted(sweep.unreadable, "puzzle")));
    }
}

fn write_standings(standings: &[Standing], output: &mut Output) {
    let mut rows = vec![["contender", "solved", "of", "PAR-2", "median", "disagreements"].map(String::from).to_vec()];
    for Standing { contender, puzzles, solved, par2, median, disagreements, .. } in standings {
        let median = median.map_or("-".to_owned(), duration);
        rows.push(vec![
            printable(contender),
            solved.to_string(),
            puzzles.to_string(),
            duration(*par2),
            median,
            disagreements.to_string(),
        ]);
    }
    write_columns(output, "", 1, &rows);
}
