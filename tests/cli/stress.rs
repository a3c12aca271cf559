//! `stress` against programs with known faults. Nothing in its generators knows these programs.

use bulbs::Puzzle;
use serde_json::json;

use crate::sandbox::{Sandbox, run};

/// Returns the shrunk input, after checking that the printed command reproduces the failure.
fn catch(puzzle: &str, fault: &str) -> String {
    let sandbox = Sandbox::new();
    let stress = format!("stress {puzzle} --with 'contestant {puzzle} {fault}' --out found --json");
    let finding = sandbox.run(&stress).exits(1).has(json!({"verdict": "disagree"})).object();
    sandbox.run(finding["reproduce"].as_str().unwrap().strip_prefix("bulbs ").unwrap()).exits(1);
    sandbox.run("check found/case.in found/case.ans").exits(0);
    sandbox.run("check found/case.in found/case.got").exits(1);
    assert_eq!(finding["input"], sandbox.read("found/case.in"));
    sandbox.read("found/case.in")
}

fn assert_caught_on_a_garden_of(most_cells: usize, fault: &str) {
    let input = catch("garden", fault);
    let header: Vec<usize> = input.split_whitespace().take(4).map(|word| word.parse().unwrap()).collect();
    let [rows, columns, greens, reds] = header[..] else { panic!("{input}") };
    let Ok(Puzzle::Garden(garden)) = input.parse() else { panic!("{input}") };
    assert!(rows * columns <= most_cells, "{input}");
    assert!(rows.min(columns) >= 2 && greens.max(reds) <= 5 && garden.sites().count() <= 10, "illegal: {input}");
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
        let stress = format!("stress {puzzle} --with 'contestant {puzzle} none' --cases 100 --max-size 6 --json");
        run(&stress).exits(0).has(json!({"verdict": "agree", "cases": 100, "undecided": 0}));
        run(&format!("stress {puzzle} --cases 60")).exits(0).says("no disagreement in 60 cases");
    }
}

#[test]
fn earlier_files_are_kept_and_threads_change_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("found/case.ans", "mine");
    for threads in [1, 4] {
        let stress = format!("stress garden --with 'contestant garden flowers-spread' --out found --threads {threads}");
        sandbox.run(&stress).exits(1).says("Reproduce: bulbs compare found/case-");
    }
    assert_eq!(sandbox.read("found/case.ans"), "mine");
    assert_eq!(sandbox.read("found/case-2.in"), sandbox.read("found/case-3.in"));
}
