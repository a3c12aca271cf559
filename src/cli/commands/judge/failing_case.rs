//! Saves and describes a failing case.

use std::path::{Path, PathBuf};

use anyhow::Result;
use bulbs::draw::Screen;
use bulbs::judge::Failure;
use bulbs::text::printable;
use itertools::Itertools;
use serde::Serialize;

use crate::cli::exit::Exit;
use crate::cli::output::console::{Output, shown};
use crate::cli::output::{files, present};

/// A failure, where it is saved, and the command that shows it again.
#[derive(Serialize)]
pub(super) struct SavedCase {
    #[serde(flatten)]
    pub failure: Failure,
    /// None if it could not be saved.
    pub files: Vec<String>,
    pub reproduce: String,
}

impl SavedCase {
    /// Saves a failure in the folder, if there is one. A folder that cannot be written must not hide
    /// the failure, so that error is only remarked.
    pub fn new(
        failure: Failure,
        folder: Option<&Path>,
        reproduce: impl FnOnce(&Failure, Option<&Path>) -> String,
        output: &mut Output,
    ) -> Self {
        let mut paths = Vec::new();
        if let Some(folder) = folder {
            match write_files(folder, &failure) {
                Ok(written) => paths = written,
                Err(error) => {
                    let message = format!(
                        "the case could not be saved in {}: {error:#}",
                        shown(folder)
                    );
                    output.remark("error", message);
                    output.raise(Exit::BadInput);
                }
            }
        }
        let files = paths.iter().map(|path| path.to_string_lossy().into_owned());
        Self {
            files: files.collect(),
            reproduce: reproduce(&failure, paths.first().map(PathBuf::as_path)),
            failure,
        }
    }

    pub fn print(&self, screen: Screen, output: &mut Output) {
        let failure = &self.failure;
        output.line(String::from_utf8_lossy(&failure.input));
        print_causes(failure, output);
        if let Some(picture) = failure.picture() {
            output.text(&picture.text(screen));
        }
        if let Some(right) = failure.right_answer() {
            output.line("\nA right answer:");
            present::labelled_solution(output, &failure.puzzles[failure.place], right, screen);
        }
        output.line("");
        if !self.files.is_empty() {
            output.line(format_args!("Saved: {}", printable(&self.files.join(" "))));
        }
        output.line(format_args!("Reproduce: {}", printable(&self.reproduce)));
    }
}

fn print_causes(failure: &Failure, output: &mut Output) {
    let which = if failure.puzzles.len() > 1 && !failure.is_of_whole_file {
        format!("on board {}: ", failure.place + 1)
    } else {
        String::new()
    };
    for cause in failure.report.disagreements() {
        output.line(format_args!("{which}{}", printable(cause)));
    }
    if let Some(audit) = &failure.audit
        && let Some(guilty) = &audit.guilty
        && !guilty.is_empty()
    {
        let guilty = guilty.iter().join(", ");
        output.line(format_args!("guilty: {}", printable(&guilty)));
    }
    if failure.is_borderline
        && let Some(time) = failure.cpu_time
    {
        output.line(format_args!(
            "This is borderline: with more time it answered, in {:.2} s of CPU time.",
            time.as_secs_f64()
        ));
    }
}

/// Writes `case.in` and its companions, or `case-2.in` and so on where one of those names is taken.
/// The input comes first among the paths.
fn write_files(folder: &Path, failure: &Failure) -> Result<Vec<PathBuf>> {
    let parts = [
        ("in", &failure.input),
        ("ans", &failure.expected),
        ("got", &failure.got),
        ("err", &failure.errors),
    ];
    let path = |number: u64, extension: &str| match number {
        1 => folder.join(format!("case.{extension}")),
        _ => folder.join(format!("case-{number}.{extension}")),
    };
    let is_taken = |number| {
        let mut paths = parts.iter().map(|(extension, _)| path(number, extension));
        paths.any(|path| path.symlink_metadata().is_ok())
    };
    let mut number = 1;
    while is_taken(number) {
        number += 1;
    }
    let mut contents = Vec::new();
    for (extension, bytes) in parts {
        // An empty output is an answer too, and a checker needs its file.
        if !bytes.is_empty() || extension == "got" {
            contents.push((path(number, extension), bytes.as_slice()));
        }
    }
    files::write_all(&contents, false)?;
    Ok(contents.into_iter().map(|(path, _)| path).collect())
}
