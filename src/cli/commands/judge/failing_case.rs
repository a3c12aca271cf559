//! Saves a failing case of `bulbs stress`, and says how to see it again.

use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;

use crate::cli::console::{Output, shown};
use crate::cli::contenders::Contenders;
use crate::cli::exit::Exit;
use crate::cli::files;
use crate::cli::options::Common;
use crate::cli::present;
use bulbs::text::printable;

use bulbs::{Failure, Limits, Objective};

#[derive(Serialize)]
pub(super) struct Found {
    pub case: u64,
    contender: String,
    input: String,
    disagreements: Vec<String>,
    files: Vec<String>,
    reproduce: String,
    borderline: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    cpu_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    audit: Option<serde_json::Value>,
}

pub(super) struct Teller<'a> {
    pub seed: u64,
    pub contenders: &'a Contenders,
    pub common: &'a Common,
}

impl Teller<'_> {
    /// Saves a failure and describes it in `text`. A folder that cannot be written must not hide
    /// it.
    pub fn tell(
        &self,
        failure: &Failure,
        folder: &Path,
        text: &mut Output,
        output: &mut Output,
    ) -> Found {
        let Failure {
            case,
            puzzles,
            place,
            report,
            ..
        } = failure;
        let saved = save(folder, failure).unwrap_or_else(|error| {
            output.remark(
                "error",
                format_args!(
                    "the case could not be saved in {}: {error:#}",
                    shown(folder)
                ),
            );
            output.raise(Exit::BadInput);
            Vec::new()
        });
        let found = Found {
            case: *case,
            contender: failure.contender.clone(),
            input: String::from_utf8_lossy(&failure.input).into_owned(),
            disagreements: report.disagreements().to_vec(),
            files: saved
                .iter()
                .map(|path| path.to_string_lossy().into_owned())
                .collect(),
            reproduce: self
                .command_to_reproduce(failure, saved.first().and_then(|path| path.to_str())),
            borderline: failure.is_borderline,
            cpu_seconds: failure.cpu_time.map(|time| time.as_secs_f64()),
            audit: failure
                .audit
                .as_ref()
                .and_then(|audit| serde_json::to_value(audit.record(None)).ok()),
        };
        let its = if failure.is_borderline {
            "Its"
        } else {
            "Shrunk, its"
        };
        text.line(format_args!(
            "case {case} of seed {} fails. {its} input is:\n\n{}",
            self.seed, found.input
        ));
        let names_a_board = puzzles.len() > 1 && !failure.is_of_whole_file;
        let which = if names_a_board {
            format!("on board {}: ", place + 1)
        } else {
            String::new()
        };
        found
            .disagreements
            .iter()
            .for_each(|cause| text.line(format_args!("{which}{}", printable(cause))));
        if let Some(audit) = &failure.audit
            && let Some(guilty) = &audit.guilty
            && !guilty.is_empty()
        {
            text.line(format_args!(
                "guilty: {}",
                printable(&guilty.iter().join(", "))
            ));
        }
        if let Some(seconds) = found.cpu_seconds.filter(|_| failure.is_borderline) {
            text.line(format_args!(
                "This is borderline: with more time it answered, in {seconds:.2} s of CPU time."
            ));
        }
        if let Some(picture) = failure.picture() {
            text.text(&picture.text(self.common.screen()));
        }
        let is_about_one = puzzles.len() == 1 || names_a_board;
        if let Some(trusted) = report
            .trusted()
            .filter(|outcome| outcome.answer.is_some() && is_about_one)
        {
            text.line("\nA right answer:");
            present::labelled_solution(text, &puzzles[*place], trusted, self.common.screen());
        }
        text.line("");
        if !saved.is_empty() {
            text.line(format_args!("Saved: {}", printable(&found.files.join(" "))));
        }
        text.line(format_args!("Reproduce: {}", printable(&found.reproduce)));
        found
    }

    /// Without a file that can be named, the command holds the input.
    fn command_to_reproduce(&self, failure: &Failure, file: Option<&str>) -> String {
        let (comparison, file) = (
            &failure.comparison,
            file.filter(|&file| printable(file) == file),
        );
        let mut words = vec![
            "bulbs".to_owned(),
            if failure.audit.is_some() {
                "audit"
            } else {
                "compare"
            }
            .to_owned(),
        ];
        words.extend(file.map(|file| {
            if file.starts_with('-') {
                format!("./{file}")
            } else {
                file.to_owned()
            }
        }));
        let mut flag = |name: &str, value: &dyn ToString| match value.to_string() {
            value if value.starts_with('-') => words.push(format!("{name}={value}")),
            value => words.extend([name.to_owned(), value]),
        };
        flag("--puzzle", &failure.puzzles[0].kind());
        let mut switches = Vec::new();
        for (name, value) in self.contenders.formulations() {
            value.map_or_else(
                || switches.push(name.to_owned()),
                |value| flag(name, &value),
            );
        }
        if failure.audit.is_none() {
            comparison
                .sat_solvers
                .iter()
                .for_each(|program| flag("--sat-solver", &program.spelling()));
            self.contenders
                .engines()
                .iter()
                .for_each(|engines| flag("--engines", engines));
            for program in &comparison.programs {
                flag(
                    if program.speaks_json {
                        "--with-json"
                    } else {
                        "--with"
                    },
                    &program.spelling(),
                );
            }
            comparison
                .count_limit
                .iter()
                .for_each(|limit| flag("--limit", limit));
        }
        if self.contenders.are_default() {
            flag("--engines", &comparison.engines.iter().join(","));
            comparison
                .models
                .iter()
                .for_each(|model| flag("--model", &model.name()));
        }
        if comparison.settings.objective != Objective::Any {
            flag("--objective", &comparison.settings.objective);
        }
        if comparison.settings.limits.time != Limits::new().time {
            flag(
                "--time-limit",
                &comparison
                    .settings
                    .limits
                    .time
                    .unwrap_or_default()
                    .as_secs_f64(),
            );
        }
        let command =
            shlex::try_join(words.iter().chain(&switches).map(String::as_str)).unwrap_or_default();
        match file {
            Some(_) => command,
            None => format!("printf '{}' | {command}", failure.input.escape_ascii()),
        }
    }
}

/// Writes `case.in` and its companions, or `case-2.in` and so on where one of those names is taken.
fn save(folder: &Path, failure: &Failure) -> Result<Vec<PathBuf>> {
    let Failure {
        input,
        expected,
        got,
        errors,
        ..
    } = failure;
    let parts = [
        ("in", input),
        ("ans", expected),
        ("got", got),
        ("err", errors),
    ];
    let path = |number: u64, extension: &str| match number {
        1 => folder.join(format!("case.{extension}")),
        _ => folder.join(format!("case-{number}.{extension}")),
    };
    let is_taken = |&number: &u64| {
        parts
            .iter()
            .any(|(extension, _)| path(number, extension).symlink_metadata().is_ok())
    };
    let number = 1 + (1..).take_while(is_taken).count() as u64;
    let wanted = parts
        .into_iter()
        .filter(|(extension, bytes)| *extension == "got" || !bytes.is_empty());
    let contents: Vec<_> = wanted
        .map(|(extension, bytes)| (path(number, extension), bytes.as_slice()))
        .collect();
    files::write_all(&contents, false)?;
    Ok(contents.into_iter().map(|(path, _)| path).collect())
}
