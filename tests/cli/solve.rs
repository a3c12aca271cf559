//! `solve` and `count`, with their limits and fallback.

use itertools::Itertools;
use serde_json::json;

use crate::sandbox::{Sandbox, feed, run};
use crate::{GARDEN, UNIQUE, UNSOLVABLE};

const ENGINES: [&str; 3] = ["native", "sat", "ilp"];

/// A garden that no engine could finish.
fn hopeless_garden() -> String {
    run("generate garden --size 40x40 --sites 60 --green 12 --red 13")
        .exits(0)
        .stdout
}

#[test]
fn each_engine_answers_in_the_form_of_the_input() {
    for engine in ENGINES {
        let solve = format!("solve --engine {engine} --no-fallback");
        feed(&solve, UNIQUE)
            .exits(0)
            .prints("0.2*.\n..*..\n#*.0#\n");
        feed(&solve, "2\n1\n-2\n2\n2 -2\n-2 -1\n")
            .exits(0)
            .prints("1\n0 1\n1 0\n");
        feed(&solve, GARDEN).exits(0).prints("2\n");
        feed(&solve, UNSOLVABLE).exits(1).prints("no solution\n");
    }
}

#[test]
fn json_has_the_documented_fields() {
    let board = json!({
        "version": 1, "puzzle": "light-up", "source": {"name": "board.txt", "index": 1, "line": 2},
        "status": "solved", "engine": "sat", "model": "sat-runs", "objective": "any", "fell_back_from": null,
        "bulbs": [[1, 4], [2, 3], [3, 2]],
    });
    let sandbox = Sandbox::new();
    let solved = sandbox
        .write("board.txt", format!("\n{UNIQUE}\n"))
        .run("solve board.txt --model sat-runs --json");
    let solved = solved.exits(0).has(board).object();
    assert!(solved["seconds"].is_f64());
    assert_eq!(
        solved["id"],
        run("solve https://puzz.link/p?akari/5/3/5ck.h0./ --json").object()["id"]
    );

    let garden =
        json!({"puzzle": "garden", "flowers": 2, "bound": 2, "green": [[1, 3]], "red": [[2, 2]]});
    feed("solve --json", GARDEN).exits(0).has(garden);
    run("count 2x2:d --json").has(json!({"count": 2, "exact": true}));
    run("count 2x2:d --json --limit 2").has(json!({"count": 2, "exact": false}));
}

#[test]
fn counts_stop_at_the_limit() {
    for engine in ENGINES {
        run(&format!(
            "count {UNSOLVABLE} 2x2:a22a 2x2:Bc --limit 2 --engine {engine}"
        ))
        .exits(0)
        .prints("0\n1\n2+\n");
    }
    // The solutions of an empty board are the permutations of its columns.
    run("count 9x9:zzzc --limit 1000000").prints("362880\n");
    run("count 9x9:zzzc").prints("1000+\n");
    feed("count", GARDEN).exits(2).remarks("garden");
}

#[test]
fn objectives_reach_every_engine() {
    for engine in ENGINES {
        for (objective, bulbs) in [("fewest", 1), ("most", 2)] {
            let solved = run(&format!(
                "solve 2x2:Bc --engine {engine} --objective {objective} --json"
            ))
            .object();
            assert_eq!(solved["bulbs"].as_array().unwrap().len(), bulbs);
        }
    }
}

#[test]
fn a_model_that_fails_falls_back_and_says_so() {
    for (fault, reason) in [("crash", "failed"), ("hang", "time limit")] {
        let solve = format!("solve {UNIQUE} --sat-solver 'contestant {fault}' --time-limit 1");
        let fell_back = json!({"status": "solved", "engine": "native", "fell_back_from": "sat"});
        run(&format!("{solve} --json"))
            .exits(0)
            .has(fell_back)
            .remarks("native")
            .remarks(reason);
        run(&format!("{solve} --no-fallback"))
            .exits(3)
            .prints("unknown\n");
    }
    run(&format!(
        "count {UNIQUE} --sat-solver 'contestant hang' --time-limit 0.1"
    ))
    .exits(3)
    .prints("unknown\n");
}

/// Thirty square islands, each with a site in two opposite corners, and the most flowers on them.
///
/// An island flowers only with a dose of each colour, and then along its other diagonal. So twelve
/// doses of each colour are best spent on the twelve largest, which a search finds only by luck.
fn islands() -> (String, u64) {
    let sides = [2, 3, 4, 5, 6, 7].repeat(5);
    let mut rows = Vec::new();
    for &side in &sides {
        let ground = |row, column| match (row, column) {
            _ if row == side || column >= side => 0,
            _ if row == column && (row == 0 || row == side - 1) => 2,
            _ => 1,
        };
        rows.extend((0..=side).map(|row| (0..7).map(|column| ground(row, column)).join(" ")));
    }
    (
        format!("{} 7 12 12\n{}\n", rows.len(), rows.join("\n")),
        sides.into_iter().k_largest(12).sum(),
    )
}

#[test]
fn a_time_limit_stops_each_engine_with_the_optimum_between_its_bounds() {
    let (garden, most) = islands();
    for engine in ENGINES {
        let limit = if engine == "native" { 0.001 } else { 0.3 };
        let solve = format!("solve --json --engine {engine} --no-fallback --time-limit {limit}");
        let partial = feed(&solve, &garden)
            .exits(3)
            .has(json!({"status": "unknown"}))
            .object();
        let (flowers, bound) = (
            partial["flowers"].as_u64().unwrap_or(0),
            partial["bound"].as_u64().unwrap(),
        );
        assert!(
            (flowers..=bound).contains(&most),
            "{most} is not within {partial}"
        );
    }
}

#[test]
fn threads_do_not_change_the_output() {
    let boards = run("generate light-up --size 9x9 --count 600 --ambiguous")
        .exits(0)
        .stdout;
    let garden = run("generate garden --size 12x12 --sites 15 --green 4 --red 3")
        .exits(0)
        .stdout;
    for (solve, input) in [("solve", &boards), ("solve --to text", &garden)] {
        let alone = feed(&format!("{solve} --threads 1"), input).exits(0).stdout;
        feed(&format!("{solve} --threads 5"), input).prints(&alone);
    }
}

#[test]
fn pictures_are_plain_when_piped() {
    let has_colour = |flags: &str| {
        run(&format!("solve {UNIQUE} {flags}"))
            .exits(0)
            .stdout
            .contains('\x1b')
    };
    assert!(!has_colour("") && has_colour("--color always"));
    let board = run(&format!("solve {UNIQUE} --to svg")).exits(0).stdout;
    let garden = feed("solve --to svg", GARDEN).exits(0).stdout;
    assert!(
        [board, garden]
            .iter()
            .all(|svg| svg.starts_with("<svg") && svg.trim_end().ends_with("</svg>"))
    );
}

#[cfg(unix)]
#[test]
fn an_interrupted_batch_keeps_its_finished_results() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox::new();
    sandbox.write("hard.in", hopeless_garden());
    let last_lines = |pause| {
        let mut solve = sandbox.bulbs(&format!("solve {UNIQUE} hard.in --json --threads 2"));
        let mut child = solve
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .map(Result::unwrap);
        assert!(lines.next().unwrap().contains(r#""status":"solved""#));
        std::thread::sleep(Duration::from_millis(pause));
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let rest = lines.collect_vec();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        rest
    };
    // A garden that was not yet begun has no result, so the signal comes later until it has one.
    let rest = [50, 500, 5000]
        .into_iter()
        .map(last_lines)
        .find(|rest| !rest.is_empty())
        .unwrap();
    let [garden] = rest.try_into().unwrap();
    let stopped = json!({"puzzle": "garden", "status": "unknown", "reason": "interrupted"});
    assert!(
        crate::sandbox::includes(&serde_json::from_str(&garden).unwrap(), &stopped),
        "{garden}"
    );
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let sandbox = Sandbox::new();
    let output = sandbox
        .bulbs("generate light-up --size 7x7 --count 100000")
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!(
        (output.status.code(), output.stderr.as_slice()),
        (Some(0), &b""[..])
    );
}

#[test]
fn solutions_of_one_width_are_read_back_apart() {
    for threads in [1, 2] {
        let solutions = feed(
            &format!("solve --threads {threads}"),
            &format!("{UNIQUE}\n").repeat(40),
        )
        .exits(0);
        assert_eq!(
            feed("check --json", &solutions.stdout)
                .exits(0)
                .objects()
                .len(),
            40
        );
        assert_eq!(solutions.stdout.matches("#\n\n\n0").count(), 39);
    }
}
