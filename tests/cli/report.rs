//! `compare --shard` and `report`.

use serde_json::json;

use crate::sandbox::{Sandbox, feed, run};

/// A sweep of ten boards, in the files `1`, `2` and `3`.
fn sharded() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "boards",
        run("generate light-up --size 6x6 --count 10").stdout,
    );
    for shard in ["1", "2", "3"] {
        sandbox.write(
            shard,
            sandbox
                .run(&format!("compare boards --json --shard {shard}/3"))
                .exits(0)
                .stdout,
        );
    }
    sandbox
}

#[test]
fn shards_merge_to_the_whole() {
    let sandbox = sharded();
    let all = json!({"solved": 10, "disagreements": 0});
    let whole =
        json!({"puzzles": 10, "agree": 10, "contenders": [all, all, all], "missing_shards": []});
    sandbox
        .run("report 3 1 2 --json")
        .exits(0)
        .has(whole.clone());
    sandbox
        .feed(
            "report - --json",
            &sandbox.run("compare boards --json").stdout,
        )
        .exits(0)
        .has(whole);
    sandbox.run("report 1 2 3").says("PAR-2").says("10 agree");
    sandbox.run("compare boards --shard 4/3").exits(2);
}

#[test]
fn missing_and_repeated_shards_are_named() {
    let sandbox = sharded();
    sandbox
        .run("report 1 3 --json")
        .exits(3)
        .remarks("2/3")
        .has(json!({"puzzles": 7, "missing_shards": ["2/3"]}));
    sandbox
        .run("report 1 2 3 2 --json")
        .exits(0)
        .has(json!({"puzzles": 10, "repeated_shards": ["2/3"]}));
}

#[test]
fn a_line_cut_off_by_a_killed_job_is_survived() {
    let sandbox = sharded();
    let first = sandbox.read("1");
    let cut = &first[..first.len() - 40];
    sandbox
        .write("cut", cut)
        .run("report cut 2 3 --json")
        .exits(3)
        .remarks("cut:4")
        .has(json!({"puzzles": 9}));
    let joined = [cut, &sandbox.read("2"), &sandbox.read("3")].concat();
    feed("report - --json", &joined)
        .exits(3)
        .has(json!({"puzzles": 9}));
    feed("report -", "hello\n").exits(2);
}

#[test]
fn a_puzzle_that_could_not_be_read_is_a_missing_result() {
    let results = feed("compare --json", "2x2:d\n2x2:a\n").exits(2).stdout;
    feed("report -", &results)
        .exits(3)
        .remarks("1 puzzle could not be read");
}

#[test]
fn a_time_out_costs_twice_the_limit() {
    let compare =
        "compare 2x2:d --json --engines sat --sat-solver 'contestant hang' --time-limit 0.25";
    let standing = json!({"contenders": [{"contender": "sat", "solved": 0, "par2": 0.5}]});
    feed("report - --json", &run(compare).stdout)
        .exits(3)
        .has(standing);
}

#[test]
fn disagreements_are_carried_over_and_names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "results",
        run("compare 2x2:d --json --with 'contestant say <b>&'")
            .exits(1)
            .stdout,
    );
    sandbox
        .run("report results --svg plot.svg")
        .exits(1)
        .says("1 disagree");
    let plot = sandbox.read("plot.svg");
    assert!(plot.contains("&lt;b&gt;&amp;"), "{plot}");
    sandbox
        .write("plot.svg", "mine")
        .run("report results --svg plot.svg")
        .exits(2)
        .remarks("--force");
    assert_eq!(sandbox.read("plot.svg"), "mine");
}

#[test]
fn a_job_killed_between_two_lines_is_noticed() {
    let sandbox = sharded();
    sandbox.write("killed", sandbox.read("2").lines().next().unwrap());
    let gaps = json!({"puzzles": 8, "missing_shards": [], "missing_puzzles": 2});
    sandbox
        .run("report 1 killed 3 --json")
        .exits(3)
        .remarks("number 5, 8")
        .has(gaps);
}
