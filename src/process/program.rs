//! Another program, as a command line with a name.

use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tempfile::TempDir;

use super::function::{Function, StandIn};
use super::launch;
use super::run::Run;
pub(crate) use super::run::{Abort, Finished};
use super::source::Language;
use super::usage::Allowance;
use crate::base::budget::{Budget, Limits};
use crate::base::error::Error;
use crate::base::finding::Stop;
use crate::base::system::platform::lock;
use crate::base::text::{printable, quoted};

pub(crate) const USUAL_MEMORY_MB: u64 = 512;
const BUILD_TIME: Duration = Duration::from_secs(120);
const MAX_COMPILER_BYTES: usize = 16 << 20;
/// The first errors are the telling ones.
const COMPILER_LINES: usize = 30;

/// Another program: a command line that is split as a shell would split it, and run without one.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) line: String,
    /// What results call it.
    pub(crate) label: String,
    pub(crate) speaks_json: bool,
    /// The file to run, and then its arguments.
    words: Vec<String>,
    /// The memory limit of a contest's program, in MB.
    pub(crate) memory_mb: Option<u64>,
    /// Where it was built, and runs. The last clone removes it.
    folder: Option<Arc<TempDir>>,
    /// Why the latest run did not start. Clones share it.
    start_failure: Arc<Mutex<Option<String>>>,
    /// If it has one, no process is started.
    stand_in: Option<StandIn>,
}

impl Program {
    /// A program from its command line, or from the path of its file, which may have spaces.
    ///
    /// # Errors
    ///
    /// If the line is empty or has an unclosed quote.
    pub fn parse(line: &str) -> Result<Self, Error> {
        let is_a_file = Path::new(line).is_file();
        let words = is_a_file.then(|| vec![line.to_owned()]);
        let Some(words) = words.or_else(|| Syntax::OURS.split(line)) else {
            let cause = format!("the command {} has an unclosed quote", quoted(line));
            return Err(Error::usage(cause));
        };
        if words.is_empty() {
            return Err(Error::usage("the command is empty"));
        }
        Ok(Self::of_words(line, words))
    }

    /// A function in place of a program, as an encoder or as a contender. It is called with what
    /// the program would read. Nothing can stop it, but what it gives too late is not used.
    pub fn function(name: &str, function: impl Function + 'static) -> Self {
        let stand_in = StandIn {
            function: Arc::new(function),
            hears_refusals: true,
        };
        Self {
            stand_in: Some(stand_in),
            ..Self::of_words(name, vec![String::new()])
        }
    }

    fn of_words(line: &str, words: Vec<String>) -> Self {
        Self {
            line: line.to_owned(),
            label: line.to_owned(),
            speaks_json: false,
            words,
            memory_mb: None,
            folder: None,
            start_failure: Arc::default(),
            stand_in: None,
        }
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
        if !is_short_name(name) || whole.require_found().is_ok() || whole.source_file().is_some() {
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

    /// Its file, if it is only the name of a source file in C, C++, Rust, Java, Python or JavaScript.
    pub fn source_file(&self) -> Option<&Path> {
        let path = Path::new(self.path());
        let is_source =
            self.arguments().is_empty() && Language::of(path).is_some() && path.is_file();
        (is_source && self.folder.is_none()).then_some(path)
    }

    /// Makes a [source file](Program::source_file) fit to run: it is built once, with the usual
    /// optimising flags, in a temporary folder. It then gets 512 MB of memory. Any other program
    /// comes back as it is, and so does an executable file with a `#!` line. The handle of the
    /// `limits` can cancel the build.
    ///
    /// # Errors
    ///
    /// If the compiler is missing, or refuses the source. The message has its words.
    pub fn built(&self, limits: &Limits) -> Result<Self, Error> {
        self.build(limits).map_err(|failure| match failure {
            Unbuilt::Refused(words) => Error::input(format!(
                "{} does not compile:\n{words}",
                quoted(self.path())
            )),
            Unbuilt::Stopped(stop) => {
                Error::usage(format!("{} was not built: {stop}", quoted(self.path())))
            }
            Unbuilt::Error(error) => error,
        })
    }

    pub(crate) fn build(&self, limits: &Limits) -> Result<Self, Unbuilt> {
        let mut built = self.clone();
        let Some((source, language)) = self
            .source_file()
            .and_then(|path| Some((path, Language::of(path)?)))
        else {
            return Ok(built);
        };
        let source = std::path::absolute(source).map_err(Error::io)?;
        if launch::is_script(&source) {
            built.words = vec![source.to_string_lossy().into_owned()];
            return Ok(built);
        }
        let folder = tempfile::Builder::new()
            .prefix("bulbs")
            .tempdir()
            .map_err(Error::io)?;
        let memory_mb = *built.memory_mb.get_or_insert(USUAL_MEMORY_MB);
        let recipe = language.recipe(&source, folder.path(), memory_mb)?;
        built.words = recipe.run;
        built.folder = Some(Arc::new(folder));

        let compiler = Self {
            words: recipe.build,
            memory_mb: None,
            ..built.clone()
        };
        if let Some(obstacle) = launch::obstacle(compiler.path()) {
            let (source, compiler) = (quoted(self.path()), compiler.path());
            return Err(
                Error::usage(format!("{source} needs `{compiler}`, which {obstacle}")).into(),
            );
        }
        let budget = limits.clone().time(Some(BUILD_TIME)).start();
        match compiler.run(Vec::new(), MAX_COMPILER_BYTES, &budget) {
            Ok(finished) if finished.status.success() => Ok(built),
            Ok(finished) => Err(Unbuilt::Refused(compilers_words(&finished))),
            Err(Abort::Stopped(Stop::Interrupted)) => Err(Unbuilt::Stopped(Stop::Interrupted)),
            Err(abort) => Err(Unbuilt::Refused(format!(
                "the compiler did not finish: {abort}"
            ))),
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
            Some(obstacle) if self.stand_in.is_none() => Err(self.refusal(&obstacle)),
            _ => Ok(()),
        }
    }

    /// Tells a function why its output could not be read.
    pub(crate) fn tell_refusal(&self, cause: &str) {
        if let Some(stand_in) = self.stand_in.as_ref().filter(|it| it.hears_refusals) {
            stand_in.function.hear_refusal(cause);
        }
    }

    /// The same program, for a reading of its output that its author did not ask for.
    pub(crate) fn on_trial(&self) -> Self {
        let mut program = self.clone();
        if let Some(stand_in) = &mut program.stand_in {
            stand_in.hears_refusals = false;
        }
        program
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
        match self.watch(input, max_output, Allowance::default(), budget) {
            (finished, None) => Ok(finished),
            (_, Some(abort)) => Err(abort),
        }
    }

    /// As [`Program::run`], but a run that is cut short still gives its output and its CPU time.
    pub(crate) fn watch(
        &self,
        input: Vec<u8>,
        max_output: usize,
        allowance: Allowance,
        budget: &Budget,
    ) -> (Finished, Option<Abort>) {
        if let Some(stand_in) = &self.stand_in {
            return match stand_in.run(&input, budget) {
                Ok(finished) => (finished, None),
                Err(abort) => (Finished::default(), Some(abort)),
            };
        }
        let started = Run::start(self.to_command(), input, max_output);
        *lock(&self.start_failure) = started.as_ref().err().map(io::Error::to_string);
        let (finished, abort) = match started {
            Ok(run) => run.finish(allowance, budget),
            Err(error) => return (Finished::default(), Some(error.into())),
        };
        budget.charge_cpu(finished.cpu_time);
        (finished, abort)
    }

    fn to_command(&self) -> Command {
        let mut command = match self.memory_mb {
            // The stack may take all the memory. Only a shell can set that for a child, short of
            // unsafe code. Where the system allows less, it gets the most that is allowed.
            Some(memory_mb) if cfg!(unix) => {
                let kibibytes = memory_mb.saturating_mul(1024);
                let script = format!(
                    r#"ulimit -s {kibibytes} 2>/dev/null || ulimit -s "$(ulimit -H -s)"; ulimit -c 0; exec "$0" "$@""#
                );
                let mut shell = Command::new("/bin/sh");
                shell.args(["-c", &script, self.path()]);
                shell
            }
            _ => Command::new(self.path()),
        };
        command.args(self.arguments());
        if let Some(folder) = &self.folder {
            command.current_dir(folder.path());
        }
        command
    }
}

/// Why a source file gave no program.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unbuilt {
    /// With the compiler's words.
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Stopped(Stop),
    #[error(transparent)]
    Error(#[from] Error),
}

fn compilers_words(finished: &Finished) -> String {
    let words = [&finished.output[..], &finished.errors].concat();
    let words = String::from_utf8_lossy(&words);
    let lines: Vec<_> = words.lines().take(COMPILER_LINES).map(printable).collect();
    lines.join("\n")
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
