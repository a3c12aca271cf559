//! The command line that shows a failure of `bulbs stress` again.

use std::fmt::Display;
use std::path::Path;

use bulbs::judge::Failure;
use bulbs::text::printable;
use bulbs::{Comparison, Limits, Objective};
use itertools::Itertools;

use crate::cli::flags::contenders::Contenders;

/// A call of `audit` or `compare` on the `saved` input. If no file can be named, the command holds
/// the input itself.
pub(super) fn command(
    failure: &Failure,
    saved: Option<&Path>,
    contenders: &Contenders,
    is_up_to_symmetry: bool,
    limits: &Limits,
) -> String {
    let comparison = &failure.comparison;
    let file = saved
        .and_then(Path::to_str)
        .filter(|&file| printable(file) == file);
    let is_audit = failure.audit.is_some();
    let mut line = Line::new(if is_audit { "audit" } else { "compare" });
    if let Some(file) = file {
        line.add_file(file);
    }
    line.add_flag("--puzzle", failure.puzzles[0].kind());
    line.add_formulations(contenders);
    if !is_audit {
        line.add_other_contenders(comparison, contenders);
    } else if is_up_to_symmetry {
        line.switches.push("--up-to-symmetry".to_owned());
    }
    if contenders.are_default() {
        line.add_built_ins(comparison);
    }
    if comparison.chosen_objective() != Objective::Any {
        line.add_flag("--objective", comparison.chosen_objective());
    }
    let time = limits.time_allowed();
    if time != Limits::new().time_allowed() {
        line.add_flag("--time-limit", time.unwrap_or_default().as_secs_f64());
    }
    match file {
        Some(_) => line.quoted(),
        None => {
            let input = failure.input.escape_ascii();
            format!("printf '{input}' | {}", line.quoted())
        }
    }
}

struct Line {
    words: Vec<String>,
    /// Flags without a value, which go last.
    switches: Vec<String>,
}

impl Line {
    fn new(command: &str) -> Self {
        Self {
            words: vec!["bulbs".to_owned(), command.to_owned()],
            switches: Vec::new(),
        }
    }

    /// A leading dash must not make it a flag.
    fn add_file(&mut self, file: &str) {
        let folder = if file.starts_with('-') { "./" } else { "" };
        self.words.push(format!("{folder}{file}"));
    }

    /// Nor must it make the value one.
    fn add_flag(&mut self, name: &str, value: impl Display) {
        let value = value.to_string();
        if value.starts_with('-') {
            self.words.push(format!("{name}={value}"));
        } else {
            self.words.extend([name.to_owned(), value]);
        }
    }

    fn add_formulations(&mut self, contenders: &Contenders) {
        for (name, value) in contenders.formulations() {
            match value {
                Some(value) => self.add_flag(name, value),
                None => self.switches.push(name.to_owned()),
            }
        }
    }

    /// What `compare` takes, and `audit` does not.
    fn add_other_contenders(&mut self, comparison: &Comparison, contenders: &Contenders) {
        for program in comparison.sat_solvers() {
            self.add_flag("--sat-solver", program.spelling());
        }
        for program in comparison.ilp_solvers() {
            self.add_flag("--ilp-solver", program.spelling());
        }
        if let Some(engines) = contenders.engines() {
            self.add_flag("--engines", engines);
        }
        for program in comparison.programs() {
            let name = if program.speaks_json() {
                "--with-json"
            } else {
                "--with"
            };
            self.add_flag(name, program.spelling());
        }
        if let Some(limit) = comparison.count_limit() {
            self.add_flag("--limit", limit);
        }
    }

    /// The engines and the model that the stress test chose for this case.
    fn add_built_ins(&mut self, comparison: &Comparison) {
        self.add_flag("--engines", comparison.chosen_engines().iter().join(","));
        for model in comparison.models() {
            self.add_flag("--model", model.name());
        }
    }

    /// For a POSIX shell.
    fn quoted(&self) -> String {
        let words = self.words.iter().chain(&self.switches);
        shlex::try_join(words.map(String::as_str)).unwrap_or_default()
    }
}
