//! Model files.

use serde_json::json;

use crate::UNIQUE;
use crate::sandbox::{PROJECT, Sandbox, run};

const HEAD: &str = "version = 1\npuzzle = \"light-up\"\nengine = \"sat\"\nformulation = \"runs\"\n";

#[test]
fn every_file_in_models_is_built_in_and_documented() {
    let (listed, documented) = (
        run("models").exits(0).stdout,
        include_str!("../../models/README.md"),
    );
    let files = std::fs::read_dir(format!("{PROJECT}/models"))
        .unwrap()
        .map(|file| file.unwrap().path());
    for path in files.filter(|path| {
        path.extension()
            .is_some_and(|extension| extension == "toml")
    }) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(
            listed.contains(name) && documented.contains(&format!("`{name}`")),
            "{name}"
        );
        run(&format!("models {name}")).prints(&std::fs::read_to_string(&path).unwrap());
    }
}

#[test]
fn a_users_file_is_a_model() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mine.toml",
        format!("\u{feff}{HEAD}at_most_one = \"commander\"\r\n"),
    );
    let solved = json!({"status": "solved", "engine": "sat", "model": "mine"});
    sandbox
        .run(&format!("solve {UNIQUE} --model mine.toml --json"))
        .exits(0)
        .has(solved);
    sandbox
        .run(&format!("solve {UNIQUE} --model mine.toml --engine ilp"))
        .exits(2);
}

#[test]
fn a_mistake_in_a_file_lists_the_choices() {
    let mistakes = [
        (
            format!("{HEAD}at_most_one = \"ladders\""),
            "mine.toml:5",
            "\"bimander\"",
        ),
        (
            format!("{HEAD}command = \"cadical\""),
            "mine.toml:5",
            "at_most_one",
        ),
        (format!("{HEAD}wave_cap = 3"), "mine.toml:5", "at_most_one"),
        (HEAD.replace('1', "2"), "mine.toml:1", "version"),
        (HEAD.replace("version = 1\n", ""), "mine.toml", "version"),
        (HEAD.replace("\"sat\"", "sat"), "mine.toml:3", "TOML"),
    ];
    for (text, place, choice) in mistakes {
        let solve = format!("solve {UNIQUE} --model mine.toml");
        Sandbox::new()
            .write("mine.toml", text)
            .run(&solve)
            .exits(2)
            .remarks(place)
            .remarks(choice);
    }
    run(&format!("solve {UNIQUE} --model sat-cell"))
        .exits(2)
        .remarks("sat-cells");
}
