//! `bulbs stress`

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;

use crate::base::error::{counted, printable};
use crate::cli::console::{CONSOLE, Output};
use crate::cli::contenders::Contenders;
use crate::cli::exit::Exit;
use crate::cli::options::Common;
use crate::records::{Named, Versioned};
use crate::tasks::write::draw_solution;
use crate::{Failure, Objective, PuzzleKind, Solver, Stress, StressResult, Verdict};

const EXTENSIONS: [&str; 3] = ["in", "ans", "got"];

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

    /// The folder for a failing case; earlier files in it are kept
    #[arg(long, value_name = "DIR", default_value = "bulbs-stress")]
    out: PathBuf,
}

#[derive(Serialize)]
struct Json {
    #[serde(with = "crate::puzzle::KindName")]
    puzzle: PuzzleKind,
    seed: u64,
    cases: u64,
    undecided: u64,
    verdict: Named<Verdict>,
    #[serde(flatten)]
    finding: Option<Found>,
}

#[derive(Serialize)]
struct Found {
    input: String,
    disagreements: Vec<String>,
    files: Vec<String>,
    reproduce: String,
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let comparison = self.contenders.comparison(common)?;
        let mut stress = Stress::new(self.kind).seed(self.seed).cases(self.cases).unsolvable(self.unsolvable);
        stress = self.max_size.map(usize::from).into_iter().fold(stress, Stress::max_side);
        if !self.contenders.are_default() {
            stress = stress.comparison(comparison.clone());
        }
        CONSOLE.set_idle(false);
        let StressResult { cases, undecided, failure } =
            stress.run_with(comparison, &common.limits().threads(common.threads()))?.into_value();
        let verdict = match failure {
            Some(_) => Verdict::Disagree,
            None if undecided > 0 || cases < self.cases => Verdict::Undecided,
            None => Verdict::Agree,
        };
        output.raise(verdict.into());
        let mut text = Output::default();
        let finding = failure.map(|failure| self.report(&failure, common, &mut text, output));
        if common.json {
            output.json(&Versioned::new(Json {
                puzzle: self.kind,
                seed: self.seed,
                cases,
                undecided,
                verdict: Named(verdict),
                finding,
            }));
        } else if finding.is_none() {
            let undecided = if undecided > 0 { format!("; {undecided} undecided") } else { String::new() };
            output.line(format_args!(
                "no disagreement in {} with seed {}{undecided}",
                counted(cases as usize, "case"),
                self.seed
            ));
        } else {
            output.stdout.append(&mut text.stdout);
        }
        Ok(())
    }

    /// Saves a failure and describes it in `text`. A folder that cannot be written must not hide it.
    fn report(&self, failure: &Failure, common: &Common, text: &mut Output, output: &mut Output) -> Found {
        let Failure { case: number, puzzles: file, place: case, report, input, expected, got, .. } = failure;
        let saved = save(&self.out, [input, expected, got])
            .with_context(|| format!("the case could not be saved in {}", self.out.display()));
        let files: Vec<_> = saved.iter().flatten().map(|path| path.to_string_lossy().into_owned()).collect();
        if let Err(error) = saved {
            output.remark("error", format_args!("{error:#}"));
            output.raise(Exit::BadInput);
        }
        let finding = Found {
            input: String::from_utf8_lossy(input).into_owned(),
            disagreements: report.disagreements().to_vec(),
            reproduce: self.command_to_reproduce(failure, files.first().map_or("case.in", String::as_str), common),
            files,
        };
        text.line(format_args!(
            "case {number} of seed {} fails. Shrunk, its input is:\n\n{}",
            self.seed, finding.input
        ));
        let which = if file.len() > 1 { format!("on board {}: ", case + 1) } else { String::new() };
        finding.disagreements.iter().for_each(|cause| text.line(format_args!("{which}{}", printable(cause))));
        if let Some(picture) = failure.picture() {
            text.text(&picture.text(common.screen()));
        }
        if let Some(trusted) = report.trusted().filter(|outcome| outcome.answer.is_some()) {
            text.line("\nA right answer:");
            draw_solution(&mut text.stdout, &file[*case], trusted, common.screen());
        }
        text.line(format_args!(
            "\nSaved: {}\nReproduce: {}",
            printable(&finding.files.join(" ")),
            printable(&finding.reproduce)
        ));
        finding
    }

    fn command_to_reproduce(&self, failure: &Failure, input: &str, common: &Common) -> String {
        let mut words = vec!["bulbs".to_owned()];
        if failure.puzzles.len() > 1 {
            // `compare` would hand the boards over one at a time, and the fault needs them together.
            words.extend(
                [
                    "stress",
                    &self.kind.to_string(),
                    "--seed",
                    &self.seed.to_string(),
                    "--cases",
                    &failure.case.to_string(),
                ]
                .map(String::from),
            );
            words.extend(self.max_size.into_iter().flat_map(|side| ["--max-size".to_owned(), side.to_string()]));
            words.extend(self.unsolvable.then(|| "--unsolvable".to_owned()));
        } else {
            words.extend(["compare", input, "--puzzle", &self.kind.to_string()].map(String::from));
        }
        words.extend(self.contenders.words());
        if self.contenders.are_default() {
            words.extend(["--engines", "native,sat,ilp"].map(String::from));
            words.extend(
                failure.comparison.models.iter().flat_map(|model| ["--model".to_owned(), model.name().to_owned()]),
            );
        }
        let objective = Some(failure.comparison.settings.objective).filter(|&objective| objective != Objective::Any);
        words.extend(objective.into_iter().flat_map(|objective| ["--objective".to_owned(), objective.to_string()]));
        words.extend(
            failure.comparison.count_limit.into_iter().flat_map(|limit| ["--limit".to_owned(), limit.to_string()]),
        );
        let time_limit = Some(common.solver().limits.time).filter(|&limit| limit != Solver::new().limits.time);
        words.extend(
            time_limit
                .into_iter()
                .flat_map(|limit| ["--time-limit".to_owned(), limit.unwrap_or_default().as_secs_f64().to_string()]),
        );
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
    }
}

/// Writes `case.in` and its two answers, or `case-2.in` and so on where those names are taken.
fn save(folder: &Path, contents: [&[u8]; 3]) -> io::Result<[PathBuf; 3]> {
    fs::create_dir_all(folder)?;
    let mut number = 0;
    loop {
        number += 1;
        let stem = if number == 1 { "case".to_owned() } else { format!("case-{number}") };
        let paths = EXTENSIONS.map(|extension| folder.join(format!("{stem}.{extension}")));
        if paths.iter().all(|path| path.symlink_metadata().is_err()) {
            paths.iter().zip(contents).try_for_each(|(path, bytes)| File::create_new(path)?.write_all(bytes))?;
            return Ok(paths);
        }
    }
}
