//! `bulbs suite`

use std::path::PathBuf;

use anyhow::{Result, bail};
use bulbs::formats::results::Versioned;
use bulbs::judge::{Layout, Scorecard, Test};
use bulbs::text::{counted, printable};
use bulbs::{Judge, Program, PuzzleKind, Suite, SuiteResult};
use serde::Serialize;

use crate::cli::exit::Exit;
use crate::cli::flags::common::Common;
use crate::cli::flags::contenders::Programs;
use crate::cli::output::console::{CONSOLE, Output, shown};
use crate::cli::output::files;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  bulbs suite garden --out garden-tests
  bulbs suite light-up --out board-tests --seed 7
  bulbs suite light-up --out lightup --layout kattis")]
pub(in crate::cli) struct Flags {
    /// The puzzle
    #[arg(value_name = "PUZZLE", value_parser = crate::cli::flags::values::puzzle_kind())]
    kind: PuzzleKind,

    /// The folder for the tests
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// How the files are named
    #[arg(long, default_value = "plain")]
    layout: LayoutFlag,

    #[command(flatten)]
    programs: Programs,

    /// The seed of the tests
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// Replace tests that are in the folder
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum LayoutFlag {
    /// NN.in and NN.ans
    Plain,
    /// NN.in and NN.out, for `oj test`
    Oj,
    /// A whole problem package, with each --with source file as a submission
    Kattis,
}

/// A test, and where its input and its answer are.
#[derive(Serialize)]
struct Saved {
    #[serde(flatten)]
    test: Test,
    files: [String; 2],
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        self.require_room()?;
        // A package's submissions are filed by what a contest would say of them.
        let limits = match self.layout {
            LayoutFlag::Kattis if !self.programs.all().is_empty() => {
                common.limits_or(Some(Judge::TIME_LIMIT))
            }
            _ => common.limits(),
        };
        let mut suite = Suite::new(self.kind)
            .seed(self.seed)
            .limits(limits.threads(common.threads()));
        for program in self.programs.ready(common)? {
            suite = suite.program(program);
        }
        CONSOLE.set_idle(false);
        let made = suite.run()?;
        let tests = &made.value().tests;
        self.save(made.value())?;
        if let Some(stop) = made.stop() {
            output.remark("warning", format_args!("the suite is incomplete: {stop}"));
            output.raise(Exit::Undecided);
        }
        if let Some(path) = self.existing_after(tests.len()).next() {
            let warning = format!("{} and any later tests are not of this suite", shown(&path));
            output.remark("warning", warning);
        }
        if common.json {
            let listing = made.into_value().map_tests(|test| self.saved(test));
            output.json(&Versioned::new(listing));
        } else {
            self.print(made.value(), output);
        }
        Ok(())
    }

    fn layout(&self) -> Layout {
        match self.layout {
            LayoutFlag::Plain => Layout::Plain,
            LayoutFlag::Oj => Layout::Oj,
            LayoutFlag::Kattis => Layout::Kattis,
        }
    }

    /// Fails before the work, and not after it.
    fn require_room(&self) -> Result<()> {
        if !self.force {
            for path in self.existing_after(0) {
                files::require_free(&path)?;
            }
        }
        if self.out.exists() && !self.out.is_dir() {
            bail!("{} is not a folder", shown(&self.out));
        }
        Ok(())
    }

    /// The files of a test's input and of its answer.
    fn paths(&self, name: &str) -> [PathBuf; 2] {
        self.layout()
            .test_files(name)
            .map(|path| self.out.join(path))
    }

    /// The files in the folder that are named as tests are, leaving out the first so many tests.
    fn existing_after(&self, tests: usize) -> impl Iterator<Item = PathBuf> {
        Suite::test_names()
            .skip(tests)
            .flat_map(|name| self.paths(&name))
            .filter(|path| path.symlink_metadata().is_ok())
    }

    fn save(&self, suite: &SuiteResult) -> Result<()> {
        let programs = self.programs.all();
        for source in programs.iter().filter_map(Program::source_file) {
            files::protect(source.as_os_str());
        }
        let package = self.layout().files(suite, &programs)?;
        let placed = package
            .iter()
            .map(|(path, bytes)| (self.out.join(path), bytes.as_slice()));
        let contents: Vec<_> = placed.collect();
        files::write_all(&contents, self.force)
    }

    fn saved(&self, test: Test) -> Saved {
        let paths = self.paths(&test.name);
        let files = paths.map(|path| path.to_string_lossy().into_owned());
        Saved { test, files }
    }

    fn print(&self, suite: &SuiteResult, output: &mut Output) {
        for test in &suite.tests {
            output.line(format_args!("{}  {}", test.name, printable(&test.about)));
            for fault in &test.fails {
                let line = format!("    fails {}: {}", fault.program, fault.reason);
                output.line(printable(&line));
            }
        }
        let tests = counted(suite.tests.len(), "test");
        output.line(format_args!("\n{tests} in {}", shown(&self.out)));
        for Scorecard { program, fails, .. } in &suite.programs {
            let result = match fails.len() {
                0 if suite.complete => "passes every test".to_owned(),
                0 => "failed no test that it ran on".to_owned(),
                _ => format!("fails {}", fails.join(" ")),
            };
            output.line(format_args!("{} {result}", printable(program)));
        }
    }
}
