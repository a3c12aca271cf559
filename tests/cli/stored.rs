//! Model files, result files and proof folders of every released version still open.
//! Never edit those in tests/stored.

use serde_json::json;

use crate::sandbox::{PROJECT, feed, run};
use crate::{GARDEN, UNIQUE};

fn stored(name: &str) -> String {
    shlex::try_quote(&format!("{PROJECT}/tests/stored/{name}"))
        .unwrap()
        .into_owned()
}

#[test]
fn model_files_of_version_1() {
    let board = json!({"bulbs": [[1, 4], [2, 3], [3, 2]]});
    for (name, engine, puzzle, answer) in [
        ("light-up-sat", "sat", UNIQUE, &board),
        ("light-up-ilp", "ilp", UNIQUE, &board),
        ("garden-waves", "sat", GARDEN, &json!({"flowers": 2})),
        ("garden-timeline", "ilp", GARDEN, &json!({"flowers": 2})),
    ] {
        let solve = format!(
            "solve --json --model {}",
            stored(&format!("v1/{name}.toml"))
        );
        feed(&solve, puzzle)
            .exits(0)
            .has(json!({"engine": engine, "model": name}))
            .has(answer.clone());
    }
}

#[test]
fn result_files_of_version_1() {
    let all = json!({"puzzles": 3, "solved": 3});
    let sharded = json!({"agree": 3, "missing_shards": [], "contenders": [all, all, all]});
    run(&format!("report --json {}", stored("v1/sharded.jsonl")))
        .exits(3)
        .remarks("1 puzzle")
        .has(sharded);

    let (right, wrong) = (
        json!({"disagreements": 0}),
        json!({"solved": 0, "disagreements": 1}),
    );
    let contenders = json!([all, {"puzzles": 2, "solved": 1}, right, right, wrong, wrong]);
    let mixed = json!({"agree": 1, "disagree": 1, "undecided": 1, "contenders": contenders});
    run(&format!("report --json {}", stored("v1/mixed.jsonl")))
        .exits(1)
        .has(mixed);
}

#[test]
fn proof_folders_of_version_1() {
    run(&format!("prove --json --check {}", stored("v1/proof")))
        .exits(3)
        .says("the proof refutes its formula");
}
