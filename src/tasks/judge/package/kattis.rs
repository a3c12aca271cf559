//! A problem package in Kattis's format, in the "legacy" version that every system reads.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::base::error::Error;
use crate::process::program::Program;
use crate::process::source::{JavaOutline, Language};
use crate::puzzle::PuzzleKind;
use crate::tasks::judge::suite::SuiteResult;
use crate::tasks::judge::verdict::ContestVerdict;

/// A judge runs the samples first, so they are the first tests, and a program's verdict is the same.
const SAMPLES: [&str; 3] = ["01", "02", "03"];
/// A package must have an accepted submission, so it always has ours.
const REFERENCE: &str = "reference";

type File = (PathBuf, Vec<u8>);

pub(super) fn folder_of_test(name: &str) -> &'static str {
    if SAMPLES.contains(&name) {
        "data/sample"
    } else {
        "data/secret"
    }
}

macro_rules! files_of {
    ($puzzle:literal: $($path:literal = $file:literal),*) => {
        vec![$(($path.into(), include_bytes!(concat!($puzzle, "/", $file)).to_vec())),*]
    };
}

pub(super) fn fixed_files(puzzle: PuzzleKind) -> Vec<File> {
    match puzzle {
        PuzzleKind::LightUp => files_of!("light_up":
            "problem.yaml" = "problem.yaml",
            "problem_statement/problem.en.tex" = "statement.tex",
            "input_validators/validate_input.py" = "validate_input.py",
            "output_validators/validate_output.py" = "validate_output.py",
            "submissions/accepted/reference.cpp" = "reference.cpp"
        ),
        PuzzleKind::Garden => files_of!("garden":
            "problem.yaml" = "problem.yaml",
            "problem_statement/problem.en.tex" = "statement.tex",
            "input_validators/validate_input.py" = "validate_input.py",
            "submissions/accepted/reference.cpp" = "reference.cpp"
        ),
    }
}

pub(super) fn submissions(suite: &SuiteResult, programs: &[Program]) -> Result<Vec<File>, Error> {
    let mut files = Vec::new();
    let mut taken = BTreeSet::from([REFERENCE.to_owned()]);
    for (place, program) in programs.iter().enumerate() {
        let mut faults = suite.tests.iter().flat_map(|test| &test.fails);
        let first_fault = faults.find(|fault| fault.place == place);
        let folder = match first_fault.map(|fault| fault.verdict) {
            // It may not have run on every test.
            None if !suite.complete => continue,
            None => "accepted",
            Some(ContestVerdict::WrongAnswer) => "wrong_answer",
            Some(ContestVerdict::TimeLimit) => "time_limit_exceeded",
            Some(_) => "run_time_error",
        };
        let Some(source) = program.source_file() else {
            continue;
        };
        let text =
            std::fs::read(source).map_err(|error| Error::io(error).within(program.name()))?;
        let mut name = plain_stem(source);
        while !taken.insert(name.clone()) {
            name += "_again";
        }
        let path = Path::new("submissions").join(folder).join(name);
        let path = match Language::of(source) {
            Some(Language::Java) => {
                path.join(JavaOutline::of(&String::from_utf8_lossy(&text)).file_name())
            }
            _ => path.with_extension(source.extension().unwrap_or_default()),
        };
        files.push((path, text));
    }
    Ok(files)
}

/// The format allows only ASCII in names, and only a letter or a digit at their start.
fn plain_stem(source: &Path) -> String {
    let stem = source.file_stem().unwrap_or_default().to_string_lossy();
    let plain = stem.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
    match plain.trim_start_matches(['_', '-']) {
        "" => "solution".to_owned(),
        plain => plain.to_owned(),
    }
}
