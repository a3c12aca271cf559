//! `bulbs stress`

use std::path::{Path, PathBuf};

use anyhow::Result;
use bulbs::formats::results::Versioned;
use bulbs::judge::Failure;
use bulbs::text::{counted, printable};
use bulbs::{Program, PuzzleKind, Stress, StressResult};
use serde::Serialize;

use super::failing_case::SavedCase;
use super::reproduce;
use crate::cli::flags::common::Common;
use crate::cli::flags::contenders::Contenders;
use crate::cli::output::console::{CONSOLE, Output};

/// The most characters of a program's command that go into the name of its folder.
const LONGEST_NAME: usize = 48;

#[derive(clap::Args)]
#[command(after_help = "\
Without --with, the built-in engines and models are tested against each other.

Examples:
  bulbs stress light-up --with 'bulbs solve' --cases 50
  bulbs stress garden --cases 100 --seed 7")]
pub(in crate::cli) struct Flags {
    /// The puzzle
    #[arg(value_name = "PUZZLE", value_parser = crate::cli::flags::values::puzzle_kind())]
    kind: PuzzleKind,

    #[command(flatten)]
    contenders: Contenders,

    /// The number of input files to try
    #[arg(long, value_name = "N", default_value_t = 1000)]
    cases: u64,

    /// The seed of the cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// The largest side [default: the judge's, 7 or 50]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..))]
    max_size: Option<u16>,

    /// Give programs unsolvable boards too, which the judge never does
    #[arg(long)]
    unsolvable: bool,

    /// Let a model lose a solution if it keeps a turn or a mirror of it
    #[arg(long)]
    up_to_symmetry: bool,

    /// Find a failing case for each program, each in a folder of its own
    #[arg(long)]
    keep_going: bool,

    /// The folder for a failing case; earlier files in it are kept
    #[arg(long, value_name = "DIR", default_value = "bulbs-stress")]
    out: PathBuf,
}

/// The result, with the fields of its earliest failure repeated at the top.
#[derive(Serialize)]
struct WithEarliest<'a> {
    #[serde(flatten)]
    result: &'a StressResult<SavedCase>,
    #[serde(flatten)]
    earliest: Option<&'a SavedCase>,
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let comparison = self.contenders.comparison(common)?;
        let mut stress = Stress::new(self.kind)
            .comparison(comparison.clone())
            .vary(self.contenders.are_default())
            .seed(self.seed)
            .cases(self.cases)
            .unsolvable(self.unsolvable)
            .up_to_symmetry(self.up_to_symmetry)
            .keep_going(self.keep_going)
            .limits(common.limits().threads(common.threads()));
        if let Some(side) = self.max_size {
            stress = stress.max_side(side.into());
        }
        CONSOLE.set_idle(false);
        let result = stress.run()?.into_value();
        output.raise(result.verdict.into());

        let programs = comparison.programs();
        let result = &result.map_failures(|failure| self.save(failure, programs, common, output));
        if common.json {
            let failures = result.failures.iter();
            let earliest = failures.min_by_key(|saved| saved.failure.case);
            output.json(&Versioned::new(WithEarliest { result, earliest }));
        } else {
            print(result, common, output);
        }
        Ok(())
    }

    fn save(
        &self,
        failure: Failure,
        programs: &[Program],
        common: &Common,
        output: &mut Output,
    ) -> SavedCase {
        let folder = self.folder(&failure, programs);
        let reproduce = |failure: &Failure, input: Option<&Path>| {
            reproduce::command(
                failure,
                input,
                &self.contenders,
                self.up_to_symmetry,
                &common.limits(),
            )
        };
        SavedCase::new(failure, Some(&folder), reproduce, output)
    }

    /// With `--keep-going`, each program has a folder of its own.
    fn folder(&self, failure: &Failure, all: &[Program]) -> PathBuf {
        match failure.comparison.programs().first() {
            Some(program) if self.keep_going => self.out.join(folder_name(program, all)),
            _ => self.out.clone(),
        }
    }
}

/// A program's number and the words of its command, as in `2-python3-a.py`.
fn folder_name(program: &Program, all: &[Program]) -> String {
    let command = program.command();
    let earlier = all.iter().take_while(|other| other.command() != command);
    let words = command
        .split_whitespace()
        .filter_map(|path| path.rsplit('/').next())
        .flat_map(|name| name.split(|c: char| !c.is_ascii_alphanumeric() && c != '.'))
        .filter(|word| !word.is_empty());
    let mut name: String = words.flat_map(|word| ["-", word]).collect();
    name.truncate(LONGEST_NAME);
    let number = earlier.count() + 1;
    format!("{number}{}", name.trim_end_matches(['-', '.']))
}

fn print(result: &StressResult<SavedCase>, common: &Common, output: &mut Output) {
    let cases = counted(result.cases as usize, "case");
    let mut all_clear = format!("no disagreement in {cases} with seed {}", result.seed);
    if let Some(placements) = result.placements {
        let placements = counted(placements as usize, "placement");
        let (decided, cells) = (result.decided, result.most_cells);
        all_clear += &format!("; {decided} decided, with {placements}, on up to {cells} cells");
    }
    if result.undecided > 0 {
        all_clear += &format!("; {} undecided", result.undecided);
    }
    if result.failures.is_empty() {
        output.line(all_clear);
        return;
    }
    for (place, saved) in result.failures.iter().enumerate() {
        if place > 0 {
            output.line("");
        }
        let its = if saved.failure.is_borderline {
            "Its"
        } else {
            "Shrunk, its"
        };
        let (case, seed) = (saved.failure.case, result.seed);
        output.line(format_args!(
            "case {case} of seed {seed} fails. {its} input is:\n"
        ));
        saved.print(common.screen(), output);
    }
    for program in &result.passed {
        let command = printable(program.command());
        output.line(format_args!("\n{command}: {all_clear}"));
    }
}
