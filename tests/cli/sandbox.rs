//! Runs the command in a folder of its own, with itself and the faulty contestant on the path.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
const BULBS: &str = env!("CARGO_BIN_EXE_bulbs");
/// Turns a hang into a failure. No test depends on being quick.
const PATIENCE: Duration = Duration::from_secs(300);

static SEARCH_PATH: LazyLock<OsString> = LazyLock::new(|| {
    let ours = [
        Path::new(BULBS).parent().unwrap().to_owned(),
        build_contestant(),
    ];
    env::join_paths(
        ours.into_iter()
            .chain(env::split_paths(&env::var_os("PATH").unwrap_or_default())),
    )
    .unwrap()
});

/// Returns the program's folder. It is moved there whole, since a test runner may run many
/// processes.
fn build_contestant() -> PathBuf {
    let source = Path::new(PROJECT).join("tests/programs/contestant.rs");
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR"));
    let name = format!("contestant{}", env::consts::EXE_SUFFIX);
    let changed = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    if changed(&folder.join(&name)) < changed(&source) {
        let draft = TempDir::new_in(&folder).unwrap();
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc
            .args(["--edition=2024", "-O", "--out-dir"])
            .args([draft.path(), &source]);
        assert!(rustc.status().unwrap().success());
        fs::rename(draft.path().join(&name), folder.join(&name)).unwrap();
    }
    folder
}

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("PATH", &*SEARCH_PATH);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    /// `bulbs` with these arguments, which are split as a shell would split them.
    pub fn bulbs(&self, arguments: &str) -> Command {
        let mut command = self.command(BULBS);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    /// Runs another program in this folder.
    pub fn other(&self, line: &str) -> Run {
        let words = shlex::split(line).unwrap();
        let mut command = self.command(&words[0]);
        command.args(&words[1..]);
        Run::of(command, "")
    }

    pub fn feed(&self, arguments: &str, input: &str) -> Run {
        Run::of(self.bulbs(arguments), input)
    }
}

pub fn run(arguments: &str) -> Run {
    Sandbox::new().run(arguments)
}

pub fn feed(arguments: &str, input: &str) -> Run {
    Sandbox::new().feed(arguments, input)
}

#[derive(Debug)]
pub struct Run {
    command: String,
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: Command, input: &str) -> Self {
        let line = format!("{:?}", command.get_args().collect::<Vec<_>>());
        let output = assert_cmd::Command::from_std(command)
            .write_stdin(input)
            .timeout(PATIENCE)
            .output()
            .unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            command: line,
            code: output.status.code(),
            stdout,
            stderr,
        }
    }

    #[track_caller]
    fn require(self, holds: bool, what: std::fmt::Arguments) -> Self {
        let Self {
            command,
            code,
            stdout,
            stderr,
        } = &self;
        assert!(
            holds,
            "expected {what} from {command}, which gave {code:?}\n{stdout}\n{stderr}"
        );
        self
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        let holds = self.code == Some(code);
        self.require(holds, format_args!("exit {code}"))
    }

    /// Standard output is exactly this.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        let holds = self.stdout == text;
        self.require(holds, format_args!("the output {text:?}"))
    }

    /// Standard output contains this.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let holds = self.stdout.contains(text);
        self.require(holds, format_args!("{text:?} in the output"))
    }

    /// Standard error contains this.
    #[track_caller]
    pub fn remarks(self, text: &str) -> Self {
        let holds = self.stderr.contains(text);
        self.require(holds, format_args!("the remark {text:?}"))
    }

    pub fn objects(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    pub fn object(&self) -> Value {
        let [object] = self.objects().try_into().unwrap();
        object
    }

    /// The one JSON object that was printed has these fields, and maybe more.
    #[track_caller]
    pub fn has(self, fields: Value) -> Self {
        let holds = includes(&self.object(), &fields);
        self.require(holds, format_args!("the fields {fields}"))
    }
}

/// Objects may have more fields than `part` names, at any depth. A null in `part` also matches
/// absence.
pub fn includes(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::Object(_), Value::Object(fields)) => fields
            .iter()
            .all(|(key, value)| includes(&whole[key], value)),
        (Value::Array(whole), Value::Array(part)) => {
            whole.len() == part.len()
                && whole
                    .iter()
                    .zip(part)
                    .all(|(whole, part)| includes(whole, part))
        }
        _ => whole == part,
    }
}
