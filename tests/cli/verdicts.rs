//! A verdict claims no more than was tested.

use serde_json::json;

use crate::sandbox::{Sandbox, feed, run};
use crate::{GARDEN, UNIQUE, UNSOLVABLE};

const LIAR: &str = "--sat-solver 'contestant say-unread \"s UNSATISFIABLE\"'";

#[test]
fn what_the_rules_cannot_check_needs_two_voices() {
    for alone in [
        format!("2x2:d --engines sat {LIAR}"),
        format!("2x2:d --engines sat --model sat-runs {LIAR}"),
        format!("{UNSOLVABLE} --engines native,native"),
        format!("{UNSOLVABLE} --engines sat --model sat-cells"),
        "4x4:eBj --engines ilp --objective fewest".to_owned(),
        "4x4:p --engines native --limit 100".to_owned(),
    ] {
        run(&format!("compare {alone}"))
            .exits(3)
            .says("needs a second voice");
    }
    run(&format!("compare {UNIQUE} --engines sat")).exits(0);
    run(&format!(
        "compare {UNSOLVABLE} --with 'bulbs solve' --limit 5"
    ))
    .exits(0);
}

#[test]
fn a_program_gives_no_count() {
    let compare = "compare 4x4:p --with 'bulbs solve' --limit 100";
    run(compare)
        .exits(3)
        .says("the count of bulbs solve was not tested");
    run(&format!("{compare} --engines native,sat"))
        .exits(0)
        .says("was not tested");
}

#[test]
fn a_judges_file_goes_to_a_program_whole() {
    let (stale, file) = (
        "--with 'contestant light-up answer-not-cleared'",
        "2\n1\n-2\n1\n-1\n",
    );
    feed(&format!("compare {stale}"), file)
        .exits(1)
        .says("1 agree, 1 disagree");
    feed(&format!("compare {stale} --shard 2/2"), file)
        .exits(0)
        .says("1 agree, 0 disagree");
    feed(&format!("compare {stale} --shard 1/2"), "3 1 -2 1 -2 1 -1")
        .exits(1)
        .says("1 agree, 1 disagree");
    feed(&format!("compare {stale}"), ".\n\n\n#\n")
        .exits(0)
        .says("2 agree");
}

#[test]
fn the_brute_force_joins_on_the_judges_largest_garden() {
    let garden = run("generate garden --size 50x50 --green 3 --red 4 --lakes 0").stdout;
    feed("compare --engines native", &garden)
        .exits(0)
        .says("brute-force");
}

#[test]
fn a_report_singles_out_who_is_wrong() {
    let results = feed(
        "compare --json --with 'contestant say 2' --with 'contestant say 3'",
        GARDEN,
    )
    .exits(1)
    .stdout;
    let wrong = [0, 0, 1, 0].map(|wrong| json!({"wrong": wrong}));
    feed("report - --json", &results)
        .exits(1)
        .has(json!({"contenders": wrong}));
}

#[test]
fn runs_of_one_model_on_two_solvers_are_two_rows() {
    let results = ["", LIAR]
        .map(|solver| run(&format!("compare 2x2:d --json --engines sat {solver}")).stdout)
        .concat();
    let rows = json!({"contenders": [{"contender": "sat", "wrong": 0}, {"wrong": 1}], "repeated_shards": []});
    feed("report - --json", &results).exits(1).has(rows);
    feed("report -", &results).says("sat on contestant");
}

#[test]
fn marks_are_kept_or_warned_of() {
    feed("count", "*../.../...")
        .prints("6\n")
        .remarks("--keep-marks");
    feed("solve", "+../.../...").remarks("--keep-marks");
    for engine in ["native", "sat", "ilp"] {
        let keep = |command: &str, board| {
            feed(&format!("{command} --keep-marks --engine {engine}"), board)
        };
        assert_eq!(keep("count", "*../.../...").prints("2\n").stderr, "");
        keep("solve", "+./..").exits(0).prints(".*\n*.\n");
        keep("solve", "*.*/.../...").exits(1);
    }
    feed("analyze --json", "*.*/.../...")
        .has(json!({"mistakes": [[1, 1], [1, 3]], "complete": true}));
}

#[test]
fn a_stopped_count_says_how_far_it_came() {
    let counted = run("count 12x12:zzzzzn --engine sat --limit 1000000000 --time-limit 1 --json")
        .exits(3)
        .object();
    assert!(
        counted["count"].is_null() && counted["at_least"].as_str().unwrap().parse::<u64>().is_ok(),
        "{counted}"
    );
}

#[cfg(unix)]
#[test]
fn a_signal_to_end_keeps_the_finished_results() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox::new();
    let end = |arguments: &str, signal| {
        let mut child = sandbox
            .bulbs(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut results, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        results.read_line(&mut text).unwrap();
        kill_process(Pid::from_child(&child), signal).unwrap();
        results.read_to_string(&mut text).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(130));
        (text, String::from_utf8(ended.stderr).unwrap())
    };
    sandbox.write("boards", format!("{UNIQUE}\n12x12:zzzzzn\n"));
    let (counts, _) = end(
        "count boards --engine sat --limit 1000000000 --threads 2",
        Signal::TERM,
    );
    assert!(
        ["1\n", "1\nunknown\n"].contains(&counts.as_str()),
        "{counts}"
    );
    assert_eq!(
        end("generate light-up --size 30x30 --count 100000", Signal::INT).1,
        ""
    );
}
