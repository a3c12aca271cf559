//! Every command in the manual and in `--help` runs as written, and prints what the manual shows.
//!
//! An `sh` block has one command a line. In a `console` block, a command follows `$` and its output
//! follows it. A command must succeed, unless the page shows that it does not.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use itertools::Itertools;

use crate::sandbox::{PROJECT, Run, Sandbox, run};

/// Runs the jobs of `sbatch --wait --array=1-N --wrap COMMAND` one after another.
const SBATCH: &str = r#"sbatch() { for job in $(seq "${2#--array=1-}"); do SLURM_ARRAY_TASK_ID=$job sh -c "$4"; done; }"#;

/// Merges a command's two streams, and lists on standard error each failure, which a loop would
/// hide.
const LIST_FAILURES: &str = "exec 3>&2 2>&1; trap 'echo $? >&3' ERR";

struct Example {
    command: String,
    output: Option<String>,
}

impl Example {
    /// The exit code that a reader of the page expects.
    fn exit_code(&self) -> i32 {
        let shows = |start| {
            self.output
                .iter()
                .flat_map(|output| output.lines())
                .any(|line| line.starts_with(start))
        };
        let judges_the_wrong_program = [
            "./solution",
            "case.got",
            "python3 faulty.py",
            "--answer-field reply",
            "'echo 0'",
        ]
        .iter()
        .any(|word| self.command.contains(word));
        let judges_the_wrong_program =
            judges_the_wrong_program && !self.command.starts_with("bulbs suite");
        match () {
            () if shows("error:") => 2,
            () if judges_the_wrong_program || shows("wrong") || shows("no solution") => 1,
            () => 0,
        }
    }
}

fn examples(page: &str) -> Vec<Example> {
    let (mut found, mut fence) = (Vec::<Example>::new(), None);
    for line in fs::read_to_string(format!("{PROJECT}/{page}"))
        .unwrap()
        .lines()
    {
        let silent = |command: &str| Example {
            command: command.to_owned(),
            output: None,
        };
        match (fence.as_deref(), line.strip_prefix("```")) {
            (None, Some(language)) => fence = Some(language.to_owned()),
            (Some(_), Some(_)) => fence = None,
            (Some("sh"), _) => found.push(silent(line)),
            (Some("console"), _) => match line.strip_prefix("$ ") {
                Some(command) => found.push(Example {
                    output: Some(String::new()),
                    ..silent(command)
                }),
                None => found
                    .last_mut()
                    .unwrap()
                    .output
                    .as_mut()
                    .unwrap()
                    .extend([line, "\n"]),
            },
            (None, _) => {
                let last_cell = line
                    .strip_suffix("` |")
                    .and_then(|row| row.rsplit_once("| `"));
                found.extend(
                    last_cell
                        .map(|(_, cell)| cell)
                        .filter(|cell| cell.starts_with("bulbs "))
                        .map(silent),
                );
            }
            _ => {}
        }
    }
    found
}

/// The words of an output, without the times, which differ from run to run.
fn timeless(output: &str) -> Vec<String> {
    let words = output
        .split([' ', '\n', ','])
        .filter(|word| !["", "s", "ms"].contains(word));
    let is_time = |word: &&str| {
        word.starts_with("\"seconds\"") || word.contains('.') && word.parse::<f64>().is_ok()
    };
    words
        .filter(|word| !is_time(word))
        .map(String::from)
        .collect()
}

/// A folder with the manual's samples, and a wrong program as `./solution`.
fn readers_folder() -> Sandbox {
    let sandbox = Sandbox::new();
    for folder in ["docs", "models"] {
        symlink(format!("{PROJECT}/{folder}"), sandbox.path(folder)).unwrap();
    }
    sandbox.write(
        "solution",
        "#!/bin/sh\nexec contestant light-up zeros-ignored\n",
    );
    fs::set_permissions(sandbox.path("solution"), fs::Permissions::from_mode(0o755)).unwrap();
    sandbox
}

fn try_in_order(examples: Vec<Example>) {
    assert!(!examples.is_empty());
    let sandbox = readers_folder();
    for example in examples {
        let command = example.command.replace("cargo run --release --", "bulbs");
        if command.starts_with("cargo ") {
            continue;
        }
        let mut shell = sandbox.command("bash");
        shell.args([
            "-E",
            "-o",
            "pipefail",
            "-c",
            &format!("{SBATCH}; {LIST_FAILURES}; {command}"),
        ]);
        let ran = Run::of(shell, "");
        // A command that sets a time limit may reach it.
        let is_excused = |code: i32| code == 3 && command.contains("--time-limit");
        let codes = ran
            .stderr
            .lines()
            .map(|code| code.parse().unwrap())
            .chain(ran.code);
        let failure = codes
            .filter(|&code| code != 0 && !is_excused(code))
            .dedup()
            .collect_vec();
        let expected = Vec::from_iter(Some(example.exit_code()).filter(|&code| code != 0));
        assert!(
            ran.code.is_some() && failure == expected,
            "expected exit {}: {ran:?}",
            example.exit_code()
        );
        match example.output {
            Some(output) => assert_eq!(timeless(&ran.stdout), timeless(&output), "{ran:?}"),
            None => assert!(
                !ran.stdout.lines().any(|line| line.starts_with("error")),
                "{ran:?}"
            ),
        }
    }
}

#[test]
fn the_pages_that_need_only_bulbs() {
    try_in_order(examples("README.md"));
    for page in [
        "audit",
        "commands",
        "formats",
        "checking",
        "cross-validation",
        "stress",
        "playing",
        "proofs",
        "setting",
        "json",
    ] {
        let mut examples = examples(&format!("docs/{page}.md"));
        examples.retain(|example| !example.command.contains("veripb"));
        try_in_order(examples);
    }
}

#[test]
#[ignore = "needs cadical, cbc, parallel, PySAT, veripb and sgt-lightup, and takes minutes"]
fn the_pages_that_use_other_programs() {
    try_in_order(examples("docs/formulations.md"));
    try_in_order(examples("docs/performance.md"));
    try_in_order(examples("docs/proofs.md"));
}

#[test]
fn the_examples_in_help() {
    let help = run("--help").stdout;
    let listed = help
        .lines()
        .skip_while(|&line| line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let commands = listed.filter(|command| !["help", "generate"].contains(command));
    for command in commands.chain(["", "generate light-up", "generate garden"]) {
        let help = run(&format!("{command} --help")).exits(0).stdout;
        let lines = help
            .lines()
            .skip_while(|line| !line.starts_with("Example"))
            .skip(1);
        let commands = lines.take_while(|line| !line.is_empty());
        try_in_order(
            commands
                .map(|line| Example {
                    command: line.to_owned(),
                    output: None,
                })
                .collect_vec(),
        );
    }
}

#[test]
fn the_readmes_pictures_are_what_solve_draws() {
    for name in ["board", "garden"] {
        let picture = fs::read_to_string(format!("{PROJECT}/docs/pictures/{name}.svg")).unwrap();
        readers_folder()
            .run(&format!("solve docs/samples/{name}.txt --to svg"))
            .prints(&picture);
    }
}
