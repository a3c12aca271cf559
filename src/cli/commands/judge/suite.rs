//! `bulbs suite`

use std::path::PathBuf;

use anyhow::{Result, bail};
use bulbs::formats::results::Versioned;
use bulbs::judge::{Scorecard, Test};
use bulbs::text::{counted, printable};
use bulbs::{PuzzleKind, Suite, SuiteResult};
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
  bulbs suite light-up --out board-tests --seed 7")]
pub(in crate::cli) struct Flags {
    /// The puzzle
    #[arg(value_name = "PUZZLE", value_parser = crate::cli::flags::values::puzzle_kind())]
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
        let mut suite = Suite::new(self.kind)
            .seed(self.seed)
            .limits(common.limits().threads(common.threads()));
        for program in self.programs.all() {
            suite = suite.program(program);
        }
        CONSOLE.set_idle(false);
        let made = suite.run()?;
        let tests = &made.value().tests;
        self.save(tests)?;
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
        ["in", "ans"].map(|extension| self.out.join(format!("{name}.{extension}")))
    }

    /// The files in the folder that are named as tests are, leaving out the first so many tests.
    fn existing_after(&self, tests: usize) -> impl Iterator<Item = PathBuf> {
        Suite::test_names()
            .skip(tests)
            .flat_map(|name| self.paths(&name))
            .filter(|path| path.symlink_metadata().is_ok())
    }

    fn save(&self, tests: &[Test]) -> Result<()> {
        let mut contents = Vec::new();
        for test in tests {
            let [input, answer] = self.paths(&test.name);
            contents.push((input, test.input.as_slice()));
            contents.push((answer, test.answer.as_slice()));
        }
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
