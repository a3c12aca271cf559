//! `compare`, above all with contenders that are wrong on purpose.

use serde_json::json;

use crate::sandbox::{Sandbox, feed, run};
use crate::{GARDEN, UNIQUE, UNSOLVABLE};

#[test]
fn the_engines_agree() {
    let results = json!([
        {"contender": "native", "status": "solved", "variables": null},
        {"contender": "sat", "model": "sat-cells", "variables": 10, "solver_calls": 1},
        {"contender": "ilp", "model": "ilp-cells", "variables": 10, "solver_calls": 1},
    ]);
    let agreed = json!({"verdict": "agree", "time_limit": 60.0, "shard": {"index": 1, "of": 1}, "results": results});
    run(&format!("compare {UNIQUE} --json"))
        .exits(0)
        .has(agreed);
    run(&format!(
        "compare {UNSOLVABLE} 4x4:eBj --all-models --objective most --limit 50"
    ))
    .exits(0)
    .says("2 agree");
    feed("compare", GARDEN).exits(0).says("brute-force");
}

#[test]
fn different_valid_solutions_agree() {
    for answer in ["1 0 0 1", "0 1 1 0"] {
        run(&format!(
            "compare 2x2:d --with 'contestant say \"{answer}\"'"
        ))
        .exits(0);
    }
    run(&format!(
        "compare {UNIQUE} {UNSOLVABLE} --with 'bulbs solve'"
    ))
    .exits(0);
}

#[test]
fn a_wrong_optimum_is_caught() {
    feed("compare --with 'contestant say 1'", GARDEN)
        .exits(1)
        .says("is wrong: it says that the most is 1 flower");
    feed("compare --with 'contestant say 3'", GARDEN)
        .exits(1)
        .says("is wrong: it says that the most is 3 flowers");
    run("compare 2x2:Bc --objective fewest --with 'contestant say \"0 1 1 0\"'")
        .exits(1)
        .says("the fewest is 2 bulbs");
}

#[test]
fn an_invalid_board_is_caught() {
    let caught =
        json!({"verdict": "disagree", "results": [{"status": "solved"}, {"status": "invalid"}]});
    run("compare 2x2:d --json --with 'contestant say \"1 1 0 0\"'")
        .exits(1)
        .has(caught)
        .says("r1c1")
        .says("r1c2");
}

#[test]
fn a_false_unsolvable_is_caught() {
    run("compare 2x2:d --with 'contestant say \"no solution\"'")
        .exits(1)
        .says("but native gave a valid solution");
}

#[test]
fn a_program_that_misbehaves_fails_alone() {
    let faults = [
        ("crash", "it ended with"),
        ("hang", "still running"),
        ("flood", "wrote more than"),
        ("say nonsense", "not an answer"),
        ("say \"2 2\"", "not an answer"),
        ("say-unread 2", "without reading"),
    ];
    let failed =
        json!({"results": [{"status": "solved"}, {"status": "failed"}, {"status": "solved"}]});
    for (fault, reason) in faults {
        let limit = if fault == "hang" { 1 } else { 60 };
        let compare = format!("compare --json --time-limit {limit} --with 'contestant {fault}'");
        feed(&compare, GARDEN)
            .exits(1)
            .has(failed.clone())
            .says(reason);
    }
    feed("compare --with no-such-program", GARDEN)
        .exits(2)
        .remarks("no-such-program");
}

#[test]
fn unread_input_larger_than_a_pipe_does_not_stall() {
    let board = vec![".".repeat(300); 300].join("\n");
    feed("compare --with 'contestant say-unread 0'", &board)
        .exits(1)
        .says("failed");
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_is_left_behind() {
    let sandbox = Sandbox::new();
    sandbox
        .feed("compare --with 'contestant leave-child id'", GARDEN)
        .exits(1);
    let status = format!("/proc/{}/status", sandbox.read("id"));
    // A killed process lingers for a moment, and then as a zombie until it is collected.
    let is_gone = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        !std::fs::read_to_string(&status).is_ok_and(|status| !status.contains("zombie"))
    };
    assert!((0..1000).any(is_gone));
}

#[test]
fn an_unfinished_contender_leaves_it_undecided() {
    let compare = format!(
        "compare {UNIQUE} --engines native,sat --sat-solver 'contestant hang' --time-limit 1 --json"
    );
    let results = json!([{"status": "solved"}, {"status": "unknown", "fell_back_from": null}]);
    run(&compare)
        .exits(3)
        .has(json!({"verdict": "undecided", "results": results}));
}
