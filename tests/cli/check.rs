//! `check`, for people and for judges.

use serde_json::json;

use crate::sandbox::{Sandbox, feed, run};
use crate::{GARDEN, UNSOLVABLE};

const EMPTY_2X2: &str = "1 2 -2 -2 -2 -2";

#[test]
fn broken_rules_are_named_with_their_cells() {
    feed("check", "*./.1").exits(1).says("r2c2 needs 1 bulb and has 0");
    feed("check", "*.*").exits(1).says("r1c1").says("r1c3").says("see each other");
    feed("check", "*#*").exits(0);
    feed("check --json", "*#.").exits(1).has(json!({"verdict": "wrong", "violations": [{"cells": [[1, 3]]}]}));
    feed("check --to svg", "*.*").exits(1).says("<svg").says("see each other");
}

#[test]
fn a_claim_of_no_solution_is_checked() {
    feed(&format!("check {UNSOLVABLE} -"), "no solution").exits(0);
    feed("check 2x2:d -", "no solution").exits(1);
}

#[test]
fn a_garden_takes_a_number_or_a_placement() {
    let sandbox = Sandbox::new();
    sandbox.write("garden.in", "1 5 1 1\n2 2 1 1 2\n");
    let check = |answer: &str| sandbox.feed("check garden.in - --json", answer);
    check("1").exits(0).has(json!({"verdict": "correct", "better": null}));
    check(&sandbox.run("solve garden.in --json").stdout).exits(0);
    check("2").exits(1);
    check("0").exits(1).has(json!({"better": {"flowers": 1}}));
    check(r#"{"green": [[1, 1]], "red": [[1, 2]]}"#).exits(1).has(json!({"better": {"flowers": 1}}));
    check(r#"{"green": [[1, 1]], "red": [[1, 3]]}"#).exits(1).says("r1c3");
    check(r#"{"flowers": 1, "green": [[1, 1]], "red": [[1, 2]]}"#).exits(1);
    feed("check", GARDEN).exits(2).remarks("ANSWER");
}

#[test]
fn each_protocol_gives_its_judges_exit_codes() {
    // The input, the jury's answer, the contestant's, and the codes of testlib and Kattis.
    let cases = [
        (EMPTY_2X2, "1 0 0 1", "0 1 1 0", 0, 42),
        (EMPTY_2X2, "1 0 0 1", "\u{feff}0 1 \r\n1 0 \r\n", 0, 42),
        (EMPTY_2X2, "1 0 0 1", "1 1 0 0", 1, 43),
        (EMPTY_2X2, "1 0 0 1", "0 1 1", 2, 43),
        (EMPTY_2X2, "1 0 0 1", "0 1 1 0 0", 2, 43),
        (EMPTY_2X2, "1 1 0 0", "0 1 1 0", 3, 3),
        (EMPTY_2X2, "1 0", "garbage", 3, 3),
        ("1 2 -2 -2", "1 0 0 1", "0 1 1 0", 3, 3),
        (GARDEN, "2", "2", 0, 42),
        (GARDEN, "2", "3", 1, 43),
        (GARDEN, "1", "2", 3, 3),
    ];
    for (input, jury, answer, testlib, kattis) in cases {
        let sandbox = Sandbox::new();
        sandbox.write("in", input).write("jury", jury).write("out", answer).write("feedback/keep", "");
        let label = ["ok", "wrong answer", "wrong output format", "FAIL"][testlib];
        for protocol in ["testlib", "oj"] {
            let ruled = sandbox.run(&format!("check --protocol {protocol} in out jury")).exits(testlib as i32);
            assert!(ruled.stderr.starts_with(label), "{ruled:?}");
        }
        sandbox.feed("check --protocol kattis in jury feedback/", answer).exits(kattis);
        assert!(sandbox.read("feedback/judgemessage.txt").starts_with(label));
    }
}

#[test]
fn testlib_reports_and_misuse() {
    let sandbox = Sandbox::new();
    sandbox.write("in", EMPTY_2X2).write("out", "<b>").write("jury", "1 0 0 1");
    sandbox.run("check --protocol testlib in out jury report.xml -appes").exits(2);
    let report = sandbox.read("report.xml");
    assert!(report.contains("presentation-error") && !report.contains("<b>"), "{report}");
    sandbox.run("check --protocol oj in jury").exits(0);
    run("check --protocol testlib in").exits(3);
    run("check --protocol testlib in out --unknown").exits(3);
}

#[test]
fn an_answer_that_shows_another_board_gets_a_warning() {
    feed("check 5x3:0a2gBb0B -", "0.1*./..*../#*.0#").exits(0).remarks("differs at r1c3");
    feed("check 2x2:d -", "*#/#*").exits(0).remarks("differs at r1c2");
    feed("check 3x3:i -", &feed("solve --json", "2x2:d").stdout).exits(1).remarks("`id` of another puzzle");
    assert_eq!(feed("check 5x3:0a2gBb0B -", "#.#*./..*../.*.0.").exits(0).stderr, "");
}
