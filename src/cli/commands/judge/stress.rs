//! `bulbs stress`

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::failing_case::{Found, Teller};
use crate::cli::console::{CONSOLE, Output};
use crate::cli::contenders::Contenders;
use crate::cli::options::Common;
use bulbs::formats::results::{Named, Versioned};
use bulbs::text::{counted, printable};
use bulbs::{Comparison, Failure, PuzzleKind, Stress, StressResult, Verdict};

#[derive(clap::Args)]
#[command(after_help = "\
Without --with, the built-in engines and models are tested against each other.

Examples:
  bulbs stress light-up --with 'bulbs solve' --cases 50
  bulbs stress garden --cases 100 --seed 7")]
pub(in crate::cli) struct Flags {
    /// The puzzle
    #[arg(value_name = "PUZZLE", value_parser = crate::cli::format_flag::puzzle_kind())]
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

    /// Find a failing case for each program, each in a folder of its own
    #[arg(long)]
    keep_going: bool,

    /// The folder for a failing case; earlier files in it are kept
    #[arg(long, value_name = "DIR", default_value = "bulbs-stress")]
    out: PathBuf,
}

#[derive(Serialize)]
struct Json<'a> {
    puzzle: PuzzleKind,
    seed: u64,
    cases: u64,
    undecided: u64,
    verdict: Named<Verdict>,
    #[serde(flatten)]
    first: Option<&'a Found>,
    failures: &'a [Found],
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let comparison = self.contenders.comparison(common)?;
        let mut stress = Stress::new(self.kind)
            .seed(self.seed)
            .cases(self.cases)
            .unsolvable(self.unsolvable)
            .keep_going(self.keep_going);
        stress = self
            .max_size
            .map(usize::from)
            .into_iter()
            .fold(stress, Stress::max_side);
        if !self.contenders.are_default() {
            stress = stress.comparison(comparison.clone());
        }
        CONSOLE.set_idle(false);
        let result = stress.run_with(
            comparison.clone(),
            &common.limits().threads(common.threads()),
        )?;
        let is_complete = result.stop().is_none();
        let StressResult {
            cases,
            undecided,
            failures,
            ..
        } = result.into_value();
        let verdict = match failures.len() {
            1.. => Verdict::Disagree,
            0 if undecided > 0 || cases == 0 || !is_complete => Verdict::Undecided,
            0 => Verdict::Agree,
        };
        output.raise(verdict.into());

        let teller = Teller {
            seed: self.seed,
            contenders: &self.contenders,
            common,
        };
        let (mut text, mut found) = (Output::default(), Vec::new());
        for failure in &failures {
            text.text(if found.is_empty() { "" } else { "\n" });
            found.push(teller.tell(
                failure,
                &self.folder(failure, &comparison),
                &mut text,
                output,
            ));
        }
        if common.json {
            let (puzzle, seed, verdict) = (self.kind, self.seed, Named(verdict));
            let first = found.iter().min_by_key(|found| found.case);
            output.json(&Versioned::new(Json {
                puzzle,
                seed,
                cases,
                undecided,
                verdict,
                first,
                failures: &found,
            }));
            return Ok(());
        }
        output.stdout.append(&mut text.stdout);
        let undecided = if undecided > 0 {
            format!("; {undecided} undecided")
        } else {
            String::new()
        };
        let all_clear = format!(
            "no disagreement in {} with seed {}{undecided}",
            counted(cases as usize, "case"),
            self.seed
        );
        if failures.is_empty() {
            output.line(all_clear);
        } else if self.keep_going && is_complete {
            let has_failed = |line: &str| {
                failures
                    .iter()
                    .any(|failure| failure.comparison.programs[0].line == line)
            };
            for program in comparison
                .programs
                .iter()
                .filter(|program| !has_failed(&program.line))
            {
                output.line(format_args!("\n{}: {all_clear}", printable(&program.line)));
            }
        }
        Ok(())
    }

    /// With `--keep-going`, a folder is named after its program's place and command, as in
    /// `2-python3-a.py`.
    fn folder(&self, failure: &Failure, all: &Comparison) -> PathBuf {
        let Some(program) = failure
            .comparison
            .programs
            .first()
            .filter(|_| self.keep_going)
        else {
            return self.out.clone();
        };
        let place = 1 + all
            .programs
            .iter()
            .take_while(|other| other.line != program.line)
            .count();
        let names = program
            .line
            .split_whitespace()
            .filter_map(|word| word.rsplit('/').next());
        let words =
            names.flat_map(|name| name.split(|c: char| !c.is_ascii_alphanumeric() && c != '.'));
        let name: String = words
            .filter(|word| !word.is_empty())
            .flat_map(|word| "-".chars().chain(word.chars()))
            .take(48)
            .collect();
        self.out
            .join(format!("{place}{}", name.trim_end_matches(['-', '.'])))
    }
}
