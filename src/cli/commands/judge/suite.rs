//! `bulbs suite`

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::Serialize;

use crate::cli::console::{CONSOLE, Output, shown};
use crate::cli::contenders::Programs;
use crate::cli::exit::Exit;
use crate::cli::files;
use crate::cli::options::Common;
use bulbs::formats::results::Versioned;
use bulbs::text::{counted, printable};
use bulbs::{Program, PuzzleKind, Suite, Test};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  bulbs suite garden --out garden-tests
  bulbs suite light-up --out board-tests --seed 7")]
pub(in crate::cli) struct Flags {
    /// The puzzle
    #[arg(value_name = "PUZZLE", value_parser = crate::cli::format_flag::puzzle_kind())]
    kind: PuzzleKind,

    /// The folder for NN.in and NN.ans
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    #[command(flatten)]
    programs: Programs,

    /// The seed of the tests
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// Replace tests that are in the folder
    #[arg(long)]
    force: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    puzzle: PuzzleKind,
    seed: u64,
    complete: bool,
    tests: Vec<Listed<'a>>,
    programs: Vec<Graded<'a>>,
}

#[derive(Serialize)]
struct Listed<'a> {
    name: String,
    about: &'a str,
    files: [String; 2],
    fails: Vec<Fault<'a>>,
}

#[derive(Serialize)]
struct Fault<'a> {
    program: &'a str,
    reason: &'a str,
}

#[derive(Serialize)]
struct Graded<'a> {
    program: &'a str,
    fails: Vec<String>,
}

fn name(place: usize) -> String {
    format!("{:02}", place + 1)
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        self.existing(0)
            .filter(|_| !self.force)
            .try_for_each(|path| files::require_free(&path))?;
        if self.out.exists() && !self.out.is_dir() {
            bail!("{} is not a folder", shown(&self.out));
        }
        let programs = self.programs.all();
        let suite = programs
            .iter()
            .cloned()
            .fold(Suite::new(self.kind).seed(self.seed), Suite::program);
        CONSOLE.set_idle(false);
        let made = suite.run(&common.limits().threads(common.threads()))?;
        let tests = &made.value().tests;
        let contents = |(place, test)| {
            let Test { input, answer, .. }: &Test = test;
            self.paths(place)
                .into_iter()
                .zip([input.as_slice(), answer.as_slice()])
        };
        files::write_all(
            &tests
                .iter()
                .enumerate()
                .flat_map(contents)
                .collect::<Vec<_>>(),
            self.force,
        )?;
        if let Some(stop) = made.stop() {
            output.remark("warning", format_args!("the suite is incomplete: {stop}"));
            output.raise(Exit::Undecided);
        }
        if let Some(path) = self.existing(tests.len()).next() {
            output.remark(
                "warning",
                format_args!("{} and any later tests are not of this suite", shown(&path)),
            );
        }
        let json = self.describe(&programs, tests, made.stop().is_none());
        if common.json {
            output.json(&Versioned::new(json));
        } else {
            self.print(&json, output);
        }
        Ok(())
    }

    fn paths(&self, place: usize) -> [PathBuf; 2] {
        ["in", "ans"].map(|extension| self.out.join(format!("{}.{extension}", name(place))))
    }

    /// The files of tests in the folder, from this place on.
    fn existing(&self, from: usize) -> impl Iterator<Item = PathBuf> {
        (from..Suite::MOST_TESTS)
            .flat_map(|place| self.paths(place))
            .filter(|path| path.symlink_metadata().is_ok())
    }

    fn describe<'a>(&'a self, all: &'a [Program], tests: &'a [Test], complete: bool) -> Json<'a> {
        let listed = |(place, test): (usize, &'a Test)| Listed {
            name: name(place),
            about: &test.about,
            files: self
                .paths(place)
                .map(|path| path.to_string_lossy().into_owned()),
            fails: test
                .fails
                .iter()
                .map(|(program, reason)| Fault {
                    program: &all[*program].label,
                    reason,
                })
                .collect(),
        };
        let graded = |(index, program): (usize, &'a Program)| Graded {
            program: &program.label,
            fails: (0..tests.len())
                .filter(|&place| tests[place].is_failed_by(index))
                .map(name)
                .collect(),
        };
        let programs = all.iter().enumerate().map(graded).collect();
        Json {
            puzzle: self.kind,
            seed: self.seed,
            complete,
            tests: tests.iter().enumerate().map(listed).collect(),
            programs,
        }
    }

    fn print(&self, suite: &Json, output: &mut Output) {
        for Listed {
            name, about, fails, ..
        } in &suite.tests
        {
            output.line(format_args!("{name}  {}", printable(about)));
            for Fault { program, reason } in fails {
                output.line(printable(&format!("    fails {program}: {reason}")));
            }
        }
        output.line(format_args!(
            "\n{} in {}",
            counted(suite.tests.len(), "test"),
            shown(&self.out)
        ));
        for Graded { program, fails } in &suite.programs {
            let result = match fails.len() {
                0 if suite.complete => "passes every test".to_owned(),
                0 => "failed no test that it ran on".to_owned(),
                _ => format!("fails {}", fails.join(" ")),
            };
            output.line(format_args!("{} {result}", printable(program)));
        }
    }
}
