//! `check` on answers that are written in prose, one at a time and by the record.

use serde_json::json;

use crate::UNIQUE;
use crate::sandbox::{PROJECT, Sandbox, feed, run};

const RIGHT: &str = "So the bulbs are r1c4, r2c3 and r3c2.";

fn verdicts(flags: &str, records: &str) -> Vec<String> {
    let results = feed(
        &format!("check --json --answer-field reply {flags}"),
        records,
    )
    .objects();
    let verdict = |result: &serde_json::Value| result["verdict"].as_str().unwrap().to_owned();
    results.iter().map(verdict).collect()
}

#[test]
fn each_record_gets_the_verdict_that_it_expects() {
    let records =
        std::fs::read_to_string(format!("{PROJECT}/tests/cases/answers/replies.jsonl")).unwrap();
    let expected =
        |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["expected"].clone();
    let expected: Vec<_> = records.lines().map(expected).collect();
    assert_eq!(json!(verdicts("", &records)), json!(expected));
    feed("check --answer-field reply", &records)
        .exits(1)
        .says("<stdin>:12: unreadable: ")
        .remarks("14 records: 8 correct, 3 unreadable, 3 wrong");
    assert_eq!(verdicts("--origin 0", &records)[11], "correct");
    assert_eq!(verdicts("--origin 1", &records)[11], "wrong");
}

#[test]
fn a_record_that_cannot_be_read_does_not_end_the_run() {
    let link = "https://puzz.link/p?akari/5/3/5ck.h0./";
    let records = [
        json!({"reply": format!("For {UNIQUE}:\n0.2*.\n..*..\n#*.0#")}).to_string(),
        json!({"a": UNIQUE, "b": "4x4:p", "reply": RIGHT}).to_string(),
        json!({"puzzle": UNIQUE}).to_string(),
        json!({"puzzle": UNIQUE, "reply": null}).to_string(),
        json!({"puzzle": UNIQUE, "variant": "diagonal", "reply": RIGHT}).to_string(),
        format!(
            r#"{{"puzzle": {}"{UNIQUE}"{}, "reply": ""}}"#,
            "[".repeat(100),
            "]".repeat(100)
        ),
        r#"{"puzzle": "5x3"#.to_owned(),
        json!({"puzzle": UNIQUE, "meta": {"url": link}, "reply": RIGHT}).to_string(),
    ];
    let mut expected = vec!["unreadable"; 7];
    expected.push("correct");
    assert_eq!(verdicts("", &records.join("\r\n\r\n")), expected);
    feed("check --json --answer-field reply", &records[1])
        .has(json!({"reason": "the record holds two puzzles"}));
    feed("check --answer-field reply", "\n").exits(2);
}

#[test]
fn a_plain_check_reads_a_reply_and_a_judges_checker_does_not() {
    feed(&format!("check {UNIQUE} -"), RIGHT).exits(0);
    feed(
        &format!("check {UNIQUE} -"),
        "0.2*.\n..*..\n#*.0#\n\nFinal answer: r1c4, r2c3",
    )
    .exits(1);
    let pairs = "[(0, 3), (1, 2), (2, 1)]";
    feed(&format!("check {UNIQUE} -"), pairs)
        .exits(2)
        .remarks("--origin");
    feed(&format!("check {UNIQUE} - --origin 0"), pairs).exits(0);
    let sandbox = Sandbox::new();
    sandbox.write("in", UNIQUE).write("out", RIGHT);
    sandbox.run("check --protocol testlib in out").exits(2);
}

#[test]
fn generated_boards_are_a_data_set() {
    let made = run("generate light-up --size 8x6 --count 3 --difficulty medium --json").exits(0);
    let first = &made.objects()[0];
    assert_eq!(
        (
            first["grid"].as_array().unwrap().len(),
            &first["difficulty"]
        ),
        (8, &json!("medium"))
    );
    run(&format!(
        "solve --json '{}'",
        first["link"].as_str().unwrap()
    ))
    .has(json!({"id": first["id"], "bulbs": first["solution"]}));
    feed("check --answer-field solution", &made.stdout)
        .exits(0)
        .remarks("3 correct");
}

#[test]
fn an_input_validator_takes_only_the_exact_layout() {
    let legal = "2 2 1 1\n2 1\n1 2\n";
    feed("check --judge-limits --protocol kattis", legal).exits(42);
    feed("check --judge-limits --protocol testlib", legal).exits(0);
    for (from, to) in [
        ("\n", "\r\n"),
        ("2 1\n", "2  1\n"),
        ("2 1\n", "2 1 \n"),
        ("1 2\n", "1 2"),
        ("1 2\n", "1 2\n\n"),
        ("2 2", "02 2"),
        ("1 1\n", "1 2\n"),
    ] {
        let odd = legal.replace(from, to);
        feed("check --judge-limits --protocol kattis", &odd).exits(43);
        feed("check --judge-limits --protocol testlib", &odd)
            .exits(3)
            .remarks("FAIL");
    }
}
