//! `bulbs judge`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bulbs::formats::results::Versioned;
use bulbs::judge::{ContestVerdict, Failure, Test, TestResult};
use bulbs::text::{counted, printable};
use bulbs::{Judge, JudgeResult, Limits, Program, PuzzleKind};
use itertools::Itertools;

use super::failing_case::SavedCase;
use super::reproduce;
use crate::cli::exit::Exit;
use crate::cli::flags::common::Common;
use crate::cli::flags::contenders::Contenders;
use crate::cli::flags::values;
use crate::cli::input::{Source, in_file};
use crate::cli::output::console::{CONSOLE, Output, shown};

/// A longer failing case would push the verdict off the screen.
const MOST_BYTES_SHOWN: usize = 1000;

#[derive(clap::Args)]
#[command(after_help = "\
A source file in C, C++, Rust, Java, Python or JavaScript is built first. The time limit
is 2 seconds of CPU time. This is no sandbox: a program can do all that you can.

Example:
  bulbs judge light-up 'bulbs solve'")]
pub(in crate::cli) struct Flags {
    /// The puzzle
    #[arg(value_name = "PUZZLE", value_parser = values::puzzle_kind())]
    kind: PuzzleKind,

    /// Source files or commands, which read the judge's input and write the judge's answer
    #[arg(value_name = "PROGRAM", required = true, value_parser = Program::parse_named)]
    programs: Vec<Program>,

    /// The most memory that a program may use, which its stack may fill
    #[arg(long, value_name = "MB", default_value_t = 512, value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,

    /// Use the .in files of this folder as the tests
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,

    /// The seed of the tests
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// Save each failing case in this folder; earlier files in it are kept
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Flags {
    pub fn run(&self, common: &Common, output: &mut Output) -> Result<()> {
        let limits = common
            .limits_or(Some(Judge::TIME_LIMIT))
            .threads(common.threads());
        let mut judge = Judge::new(self.kind)
            .seed(self.seed)
            .memory_limit(self.memory_limit.into())
            .limits(limits.clone());
        if let Some(folder) = &self.tests {
            judge = judge.tests(self.read_tests(folder, common)?);
        }
        CONSOLE.set_idle(false);
        for program in self.programs.iter().take_while(|_| !CONSOLE.is_stopping()) {
            match judge.run(program) {
                Ok(result) => self.present(result, &limits, common, output),
                Err(error) => {
                    output.raise(Exit::from(&error));
                    output.remark("error", error);
                }
            }
            output.flush();
        }
        Ok(())
    }

    fn read_tests(&self, folder: &Path, common: &Common) -> Result<Vec<Test>> {
        let mut paths =
            input_files(folder).with_context(|| format!("{} cannot be read", shown(folder)))?;
        if paths.is_empty() {
            bail!("{} has no .in file", shown(folder));
        }
        // So that 2.in comes before 10.in.
        paths.sort_by_key(|path| {
            (
                path.parent().map(Path::to_owned),
                path.as_os_str().len(),
                path.clone(),
            )
        });
        let limits = common.limits().time(Limits::new().time_allowed());
        let read = |path: PathBuf| {
            let name = path
                .strip_prefix(folder)
                .unwrap_or(&path)
                .with_extension("");
            let source = Source::file(path.as_os_str());
            let test = source
                .open()
                .and_then(|input| Test::read(&name.to_string_lossy(), input, self.kind, &limits));
            test.map_err(in_file(&source.name))
        };
        paths.into_iter().map(read).collect()
    }

    fn present(&self, result: JudgeResult, limits: &Limits, common: &Common, output: &mut Output) {
        output.raise(match result.verdict {
            ContestVerdict::Accepted => Exit::Success,
            ContestVerdict::CompileError => Exit::BadInput,
            ContestVerdict::Unknown => Exit::Undecided,
            _ => Exit::Negative,
        });
        let reproduce = |failure: &Failure, input: Option<&Path>| {
            reproduce::command(failure, input, &Contenders::default(), false, limits)
        };
        let result = result
            .map_failure(|failure| SavedCase::new(failure, self.out.as_deref(), reproduce, output));
        if common.json {
            output.json(&Versioned::new(result));
        } else {
            print(&result, common, output);
        }
    }
}

/// Those in its subfolders too, as a Kattis package has them.
fn input_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let path = entry.path();
        if entry.file_type()?.is_dir() {
            files.extend(input_files(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "in") {
            files.push(path);
        }
    }
    Ok(files)
}

fn print(result: &JudgeResult<SavedCase>, common: &Common, output: &mut Output) {
    output.line(format_args!(
        "{}: {}",
        printable(&result.program),
        result.verdict
    ));
    for line in result.reason.iter().flat_map(|reason| reason.lines()) {
        output.line(format_args!("  {}", printable(line)));
    }
    if !result.tests.is_empty() {
        output.line(format_args!("  {}", summary(result)));
    }
    let Some(saved) = &result.failure else {
        return;
    };
    if saved.failure.input.len() <= MOST_BYTES_SHOWN {
        output.line("\nThe smallest failing input that was found:\n");
        saved.print(common.screen(), output);
    } else if let Some(file) = saved.files.first() {
        output.line(format_args!("  a failing input is in {}", printable(file)));
    } else {
        output.line("  the failing input is large; --out DIR saves it");
    }
}

fn summary(result: &JudgeResult<SavedCase>) -> String {
    let (passed, failed): (Vec<_>, Vec<_>) = result
        .tests
        .iter()
        .partition(|test| test.verdict == ContestVerdict::Accepted);
    let most = |figure: fn(&TestResult) -> f64| result.tests.iter().map(figure).fold(0.0, f64::max);
    let mut summary = format!("passes {}", counted(passed.len(), "test"));
    if !failed.is_empty() {
        summary += &format!(
            ", fails {}",
            failed.iter().map(|test| printable(&test.name)).join(" ")
        );
    }
    if result.verdict == ContestVerdict::Accepted {
        summary += &format!(
            " and {}",
            counted(result.stress_cases as usize, "random case")
        );
    }
    let (seconds, megabytes) = (most(|test| test.cpu_seconds), most(|test| test.peak_mb));
    summary + &format!("; at most {seconds:.2} s and {megabytes:.1} MB")
}
