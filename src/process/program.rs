//! Another program, as a command line with a name.

use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};

use super::launch;
use super::run::Run;
pub(crate) use super::run::{Abort, Finished};
use crate::base::budget::Budget;
use crate::base::error::Error;
use crate::base::system::platform::lock;
use crate::base::text::{printable, quoted};

/// Another program: a command line that is split as a shell would split it, and run without one.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) line: String,
    /// What results call it.
    pub(crate) label: String,
    pub(crate) speaks_json: bool,
    /// The file to run, and then its arguments.
    words: Vec<String>,
    /// Why the latest run did not start. Clones share it.
    start_failure: Arc<Mutex<Option<String>>>,
}

impl Program {
    /// A program from its command line.
    ///
    /// # Errors
    ///
    /// If the line is empty or has an unclosed quote.
    pub fn parse(line: &str) -> Result<Self, Error> {
        let Some(words) = Syntax::OURS.split(line) else {
            let cause = format!("the command {} has an unclosed quote", quoted(line));
            return Err(Error::usage(cause));
        };
        if words.is_empty() {
            return Err(Error::usage("the command is empty"));
        }
        Ok(Self {
            line: line.to_owned(),
            label: line.to_owned(),
            speaks_json: false,
            words,
            start_failure: Arc::default(),
        })
    }

    /// As [`Program::parse`], but `NAME=COMMAND` also gives a short name, unless its first word is
    /// a program.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn parse_named(line: &str) -> Result<Self, Error> {
        let whole = Self::parse(line)?;
        let Some((name, command)) = line.split_once('=') else {
            return Ok(whole);
        };
        if !is_short_name(name) || whole.require_found().is_ok() {
            return Ok(whole);
        }
        Ok(Self {
            label: name.to_owned(),
            ..Self::parse(command)?
        })
    }

    /// As a contender, it gets a puzzle as JSON and prints its solutions as JSON, in place of the
    /// judge's formats.
    #[must_use]
    pub fn speaking_json(self) -> Self {
        Self {
            speaks_json: true,
            ..self
        }
    }

    /// What results call it: its short name, or else its command line.
    pub fn name(&self) -> &str {
        &self.label
    }

    /// Its command line, as it was given.
    pub fn command(&self) -> &str {
        &self.line
    }

    /// Whether it reads and prints JSON; see [`Program::speaking_json`].
    pub fn speaks_json(&self) -> bool {
        self.speaks_json
    }

    /// The text that [`Program::parse_named`] reads back: `NAME=COMMAND`, or the command alone.
    pub fn spelling(&self) -> String {
        if self.label == self.line {
            self.line.clone()
        } else {
            format!("{}={}", self.label, self.line)
        }
    }

    /// Tells a mistyped command from a program that fails.
    ///
    /// # Errors
    ///
    /// If there is no such program, or if it cannot start: it is a folder, say, or is not
    /// executable.
    pub fn require_found(&self) -> Result<(), Error> {
        match launch::obstacle(self.path()) {
            Some(obstacle) => Err(self.refusal(&obstacle)),
            None => Ok(()),
        }
    }

    /// Fails if the latest run did not start. That says nothing of the program's answers, so it is
    /// never a result.
    pub(crate) fn require_started(&self) -> Result<(), Error> {
        let Some(cause) = lock(&self.start_failure).clone() else {
            return Ok(());
        };
        // This has the clearer message, if it has any.
        self.require_found()?;
        Err(self.refusal(&format!("could not be started: {cause}")))
    }

    fn path(&self) -> &str {
        &self.words[0]
    }

    /// The name of the program's file, without its folder.
    pub(crate) fn file_name(&self) -> &str {
        self.path()
            .rsplit(std::path::is_separator)
            .next()
            .unwrap_or_default()
    }

    pub(crate) fn arguments(&self) -> &[String] {
        &self.words[1..]
    }

    /// The same program, with more arguments after its own.
    pub(crate) fn with_arguments(&self, more: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let mut program = self.clone();
        let as_word = |argument: &OsStr| argument.to_string_lossy().into_owned();
        program
            .words
            .extend(more.into_iter().map(|argument| as_word(argument.as_ref())));
        program
    }

    /// The same program, with a path wherever its arguments have the placeholder.
    pub(crate) fn filling(mut self, placeholder: &str, path: &Path) -> Self {
        for word in &mut self.words[1..] {
            *word = word.replace(placeholder, &path.to_string_lossy());
        }
        self
    }

    fn refusal(&self, obstacle: &str) -> Error {
        let cause = format!("the program `{}` {obstacle}", self.path());
        Error::usage(printable(&cause))
    }

    /// Runs the program on `input` until it ends by itself.
    pub(crate) fn run(
        &self,
        input: Vec<u8>,
        max_output: usize,
        budget: &Budget,
    ) -> Result<Finished, Abort> {
        match self.watch(input, max_output, budget) {
            (finished, None) => Ok(finished),
            (_, Some(abort)) => Err(abort),
        }
    }

    /// As [`Program::run`], but a run that is cut short still gives its output and its CPU time.
    pub(crate) fn watch(
        &self,
        input: Vec<u8>,
        max_output: usize,
        budget: &Budget,
    ) -> (Finished, Option<Abort>) {
        let mut command = Command::new(self.path());
        command.args(self.arguments());
        let started = Run::start(command, input, max_output);
        *lock(&self.start_failure) = started.as_ref().err().map(io::Error::to_string);
        let (finished, abort) = match started {
            Ok(run) => run.finish(budget),
            Err(error) => return (Finished::default(), Some(error.into())),
        };
        budget.charge_cpu(finished.cpu_time);
        (finished, abort)
    }
}

fn is_short_name(name: &str) -> bool {
    !name.is_empty()
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "-_.".contains(c))
}

/// The rules by which a command line is split into words.
#[derive(Clone, Copy)]
enum Syntax {
    Posix,
    /// Here a backslash is part of a path.
    Windows,
}

impl Syntax {
    const OURS: Self = if cfg!(windows) {
        Self::Windows
    } else {
        Self::Posix
    };

    /// `None` if a quote is not closed.
    fn split(self, line: &str) -> Option<Vec<String>> {
        match self {
            Self::Posix => shlex::split(line),
            Self::Windows => Some(winsplit::split(line)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_command_keeps_its_backslashes() {
        let words = Syntax::Windows
            .split(r#""C:\Program Files\py.exe" .\mine\solve.py"#)
            .unwrap();
        assert_eq!(words, [r"C:\Program Files\py.exe", r".\mine\solve.py"]);
    }
}
