//! `suite` against programs with known faults. Nothing in its recipes knows these programs.

use itertools::Itertools;
use serde_json::json;

use crate::sandbox::Sandbox;

/// The tests that are made without any program fail each wrong one, and pass the right one.
fn assert_tells_apart(puzzle: &str, faults: &[&str]) {
    let sandbox = Sandbox::new();
    let plain = sandbox
        .run(&format!("suite {puzzle} --out plain --json"))
        .exits(0)
        .object();
    let with = faults
        .iter()
        .map(|fault| format!("--with 'contestant {puzzle} {fault}'"))
        .join(" ");
    let graded = sandbox
        .run(&format!("suite {puzzle} --out graded --json {with}"))
        .exits(0)
        .object();
    let tests = plain["tests"].as_array().unwrap();
    assert!(
        tests.len() <= 40 && graded["tests"].as_array().unwrap().len() == tests.len(),
        "{graded}"
    );
    assert!(
        graded["programs"]
            .as_array()
            .unwrap()
            .iter()
            .all(|program| program["fails"] != json!([])),
        "{graded}"
    );
    for name in tests.iter().map(|test| test["name"].as_str().unwrap()) {
        assert_eq!(
            sandbox.read(&format!("plain/{name}.in")),
            sandbox.read(&format!("graded/{name}.in"))
        );
        sandbox
            .run(&format!("check --judge-limits plain/{name}.in"))
            .exits(0);
        sandbox
            .run(&format!("check plain/{name}.in plain/{name}.ans"))
            .exits(0);
        sandbox
            .run(&format!(
                "compare plain/{name}.in --with 'contestant {puzzle} none'"
            ))
            .exits(0);
    }
}

#[test]
fn the_boards_tell_right_programs_from_wrong() {
    assert_tells_apart(
        "light-up",
        &["zeros-ignored", "answer-not-cleared", "few-boards"],
    );
}

#[test]
fn the_gardens_tell_right_programs_from_wrong() {
    let faults = [
        "flowers-spread",
        "ties-are-flowers",
        "doses-left-over",
        "time-stops-at-diameter",
        "time-stops-at-rows-plus-columns",
    ];
    assert_tells_apart("garden", &faults);
}

#[test]
fn a_test_is_added_for_a_program_that_passes_the_rest() {
    let sandbox = Sandbox::new();
    let ran = sandbox
        .run("suite light-up --out tests --with 'contestant light-up thirteen-boards' --json")
        .exits(0)
        .object();
    let added = ran["tests"]
        .as_array()
        .unwrap()
        .iter()
        .find(|test| test["fails"] != json!([]))
        .unwrap();
    assert_eq!(
        added["about"],
        "found for contestant light-up thirteen-boards"
    );
    assert_eq!(ran["programs"][0]["fails"], json!([added["name"]]));
    let input = added["files"][0].as_str().unwrap();
    assert_eq!(sandbox.read(input).lines().next(), Some("13"));
}

#[test]
fn tests_are_replaced_only_with_force() {
    let sandbox = Sandbox::new();
    sandbox
        .write("tests/02.ans", "mine")
        .write("tests/40.in", "old");
    sandbox
        .run("suite light-up --out tests")
        .exits(2)
        .remarks("--force");
    assert!(sandbox.read("tests/02.ans") == "mine" && !sandbox.path("tests/01.in").exists());
    sandbox
        .run("suite light-up --out tests --force")
        .exits(0)
        .remarks("40.in")
        .says("01  one white cell");
    assert_eq!(sandbox.read("tests/02.ans"), "0\n");
}

#[test]
fn a_test_without_an_agreed_answer_is_left_out() {
    let sandbox = Sandbox::new();
    let ran = sandbox
        .run("suite garden --out tests --time-limit 1e-9 --json")
        .exits(3)
        .has(json!({"complete": false}));
    assert!(!ran.stdout.contains("slowest"), "{ran:?}");
}
