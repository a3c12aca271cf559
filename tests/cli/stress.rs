//! `stress` against programs with known faults. Nothing in its generators knows these programs.

use bulbs::Puzzle;
use serde_json::json;

use crate::sandbox::{Sandbox, run};

/// Returns the shrunk input, after checking that the printed command reproduces the failure.
fn catch(puzzle: &str, fault: &str) -> String {
    let sandbox = Sandbox::new();
    let stress = format!("stress {puzzle} --with 'contestant {puzzle} {fault}' --out found --json");
    let finding = sandbox
        .run(&stress)
        .exits(1)
        .has(json!({"verdict": "disagree"}))
        .object();
    sandbox
        .run(
            finding["reproduce"]
                .as_str()
                .unwrap()
                .strip_prefix("bulbs ")
                .unwrap(),
        )
        .exits(1);
    sandbox.run("check found/case.in found/case.ans").exits(0);
    sandbox.run("check found/case.in found/case.got").exits(1);
    assert_eq!(finding["input"], sandbox.read("found/case.in"));
    sandbox.read("found/case.in")
}

fn assert_caught_on_a_garden_of(most_cells: usize, fault: &str) {
    let input = catch("garden", fault);
    let header: Vec<usize> = input
        .split_whitespace()
        .take(4)
        .map(|word| word.parse().unwrap())
        .collect();
    let [rows, columns, greens, reds] = header[..] else {
        panic!("{input}")
    };
    let Ok(Puzzle::Garden(garden)) = input.parse() else {
        panic!("{input}")
    };
    assert!(rows * columns <= most_cells, "{input}");
    assert!(
        rows.min(columns) >= 2 && greens.max(reds) <= 5 && garden.sites().count() <= 10,
        "illegal: {input}"
    );
}

#[test]
fn flowers_that_keep_spreading() {
    assert_caught_on_a_garden_of(12, "flowers-spread");
}

#[test]
fn ties_counted_as_flowers() {
    assert_caught_on_a_garden_of(12, "ties-are-flowers");
}

#[test]
fn doses_left_over() {
    assert_caught_on_a_garden_of(12, "doses-left-over");
}

#[test]
fn time_that_stops_at_the_diameter() {
    assert_caught_on_a_garden_of(100, "time-stops-at-diameter");
}

#[test]
fn time_that_stops_at_rows_plus_columns() {
    assert_caught_on_a_garden_of(100, "time-stops-at-rows-plus-columns");
}

#[test]
fn zeros_that_are_ignored() {
    assert!(catch("light-up", "zeros-ignored").lines().count() <= 2 + 3);
}

#[test]
fn state_that_leaks_between_the_cases_of_a_file() {
    assert!(catch("light-up", "answer-not-cleared").starts_with("2\n"));
}

#[test]
fn correct_programs_pass() {
    for puzzle in ["light-up", "garden"] {
        let stress = format!(
            "stress {puzzle} --with 'contestant {puzzle} none' --cases 100 --max-size 6 --json"
        );
        run(&stress)
            .exits(0)
            .has(json!({"verdict": "agree", "cases": 100, "undecided": 0}));
        run(&format!("stress {puzzle} --cases 60"))
            .exits(0)
            .says("no disagreement in 60 cases");
    }
}

#[test]
fn earlier_files_are_kept_and_threads_change_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("found/case.ans", "mine");
    for threads in [1, 4] {
        let stress = format!(
            "stress garden --with 'contestant garden flowers-spread' --out found --threads {threads}"
        );
        sandbox
            .run(&stress)
            .exits(1)
            .says("Reproduce: bulbs compare found/case-");
    }
    assert_eq!(sandbox.read("found/case.ans"), "mine");
    assert_eq!(
        sandbox.read("found/case-2.in"),
        sandbox.read("found/case-3.in")
    );
}

#[test]
fn keeping_going_finds_a_failure_for_each_program() {
    let sandbox = Sandbox::new();
    let with = ["zeros-ignored", "none", "answer-not-cleared"]
        .map(|fault| format!("--with 'contestant light-up {fault}'"));
    let stress = format!(
        "stress light-up --keep-going --cases 40 --out found {}",
        with.join(" ")
    );
    let failures = json!([{"contender": "contestant light-up zeros-ignored"}, {"contender": "contestant light-up answer-not-cleared"}]);
    let found = sandbox
        .run(&format!("{stress} --json"))
        .exits(1)
        .has(json!({"failures": failures}))
        .object();
    for (failure, folder) in [
        (0, "1-contestant-light-up-zeros-ignored"),
        (1, "3-contestant-light-up-answer-not-cleared"),
    ] {
        let failure = &found["failures"][failure];
        assert_eq!(
            failure["input"],
            sandbox.read(&format!("found/{folder}/case.in"))
        );
        assert_eq!(
            failure["reproduce"]
                .as_str()
                .unwrap()
                .matches("--with")
                .count(),
            1
        );
    }
    sandbox
        .run(&stress)
        .exits(1)
        .says("contestant light-up none: no disagreement in 40 cases");
}

#[test]
fn one_contender_or_no_case_tests_nothing() {
    for puzzle in ["light-up", "garden"] {
        run(&format!("stress {puzzle} --engines native"))
            .exits(2)
            .remarks("two contenders");
        run(&format!("stress {puzzle} --cases 0")).exits(3);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_that_cannot_start_is_a_usage_error_everywhere() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    let programs = [
        ("plain", "#!/bin/sh\n", "not executable"),
        ("folder/inside", "", "is a folder"),
        ("lost", "#!/no/such/sh\n", "`/no/such/sh`"),
        ("unknown", "#!/usr/bin/env no-such-sh\n", "`no-such-sh`"),
        ("windows", "#!/bin/sh\r\n", "Windows line ends"),
        ("bare", "echo 1\n", "`#!` line"),
        ("binary", "\x7fELF\0\0", "could not be started"),
    ];
    for (file, text, cause) in programs {
        let mode = if file == "plain" { 0o644 } else { 0o755 };
        std::fs::set_permissions(
            sandbox.write(file, text).path(file),
            PermissionsExt::from_mode(mode),
        )
        .unwrap();
        for command in [
            "stress garden --with",
            "stress light-up --sat-solver",
            "suite garden --out tests --with",
            "compare 2x2:d --with",
            "compare 2x2:d --sat-solver",
            "solve 2x2:d --sat-solver",
            "count 2x2:d --sat-solver",
        ] {
            sandbox
                .run(&format!("{command} ./{}", file.trim_end_matches("/inside")))
                .exits(2)
                .remarks(cause);
        }
    }
    assert!(!sandbox.path("bulbs-stress").exists() && !sandbox.path("tests").exists());
}

#[test]
fn a_crash_shows_its_cause_and_standard_error_is_saved() {
    let sandbox = Sandbox::new();
    sandbox
        .run("stress garden --with 'contestant panic' --out found")
        .exits(1)
        .says("the last words")
        .says("case.err");
    let errors = sandbox.read("found/case.err");
    assert!(errors.starts_with("step 0\n") && errors.contains("the last words"));
}

#[test]
fn a_crash_is_the_files_and_not_a_boards() {
    let ran = run("stress light-up --with 'contestant light-up few-boards'")
        .exits(1)
        .says("file of 3 boards as a whole");
    assert!(!ran.stdout.contains("on board"), "{ran:?}");
}

/// The program sleeps 2.6 s on each 1x1 board, and never finishes a larger one. The clock stops it
/// after 1.9 s, or with three times the limit after 3.7 s.
#[test]
fn a_slow_program_is_shrunk_to_a_case_that_is_clearly_too_slow() {
    let stress = "stress light-up --with 'contestant light-up slow' --time-limit 0.3 --json";
    let clear = run(&format!("{stress} --max-size 2"))
        .exits(1)
        .has(json!({"borderline": false}))
        .says("CPU time")
        .object();
    assert!(
        clear["input"].as_str().unwrap().starts_with("1\n2\n"),
        "{clear}"
    );
    run(&format!("{stress} --cases 1"))
        .exits(1)
        .has(json!({"borderline": true}));
}

#[cfg(target_os = "linux")]
#[test]
fn the_cpu_time_of_a_killed_script_includes_its_child() {
    let stress =
        "stress light-up --with 'sh -c \"contestant spin; :\"' --time-limit 0.3 --cases 1 --json";
    assert!(
        run(stress).exits(1).object()["cpu_seconds"]
            .as_f64()
            .unwrap()
            >= 0.02
    );
}

#[cfg(unix)]
#[test]
fn the_reproducing_command_works_for_any_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    for (folder, code) in [
        ("-dash", 1),
        ("'a b'", 1),
        ("'a\nb'", 1),
        ("file/folder", 2),
    ] {
        let stress =
            format!("stress light-up --with 'contestant light-up zeros-ignored' --out={folder}");
        let ran = sandbox.run(&stress).exits(code);
        assert_eq!(ran.stdout.contains("Saved:"), code == 1);
        let command = ran
            .stdout
            .lines()
            .find_map(|line| line.strip_prefix("Reproduce: "))
            .unwrap();
        sandbox
            .other(&shlex::try_join(["sh", "-c", command]).unwrap())
            .exits(1)
            .says("disagree");
    }
}
